#include "core/training/data/examples.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

#include "core/base/sha256.h"
#include "core/training/data/history_builder.h"

namespace zoneroute {
namespace {

constexpr int kDaysLeftOutEachWay = 2;

struct DayOfHistory {
  std::vector<const RouteTrace*> routes;
  bool is_left_out = false;
};

}  // namespace

std::string DigestWith(std::string_view digest, const Example& example) {
  const auto digest_of = [](const Grid<float>& grid) {
    return Sha256({reinterpret_cast<const char*>(grid.cells().data()), grid.cells().size_bytes()});
  };
  const auto& [features, order, weight, cost] = example;
  return Sha256(absl::StrCat(digest, digest_of(features.nodes), digest_of(features.pairs),
                             absl::StrJoin(order, ","), " ", weight, " ", cost ? cost(order) : 0));
}

int64_t ExampleBytes(const ZonedRoute& route) {
  const auto values_of = [](const Demonstration& shown) {
    const int64_t nodes = shown.graph.size();
    return nodes * (kNodeLayout.width() + nodes * kPairLayout.width());
  };
  int64_t values = values_of(route.whole);
  for (const Demonstration& remainder : route.remainders) values += values_of(remainder);
  return values * int64_t{sizeof(float)};
}

std::vector<Example> MakeExamples(const ZonedRoute& route, const ZoneIdScheme& scheme,
                                  const History& history) {
  std::vector<Example> examples;
  const auto add = [&](const Demonstration& shown) {
    examples.push_back({ComputeFeatures(shown.graph, scheme, history), shown.order,
                        static_cast<float>(route.weight)});
  };
  add(route.whole);
  std::ranges::for_each(route.remainders, add);
  return examples;
}

ExamplesByRoute MakeExamplesLeavingDaysOut(std::span<const ZonedRoute* const> routes,
                                           std::span<const RouteTrace> counted,
                                           const ZoneIdScheme& scheme, History& history) {
  absl::btree_map<absl::CivilDay, DayOfHistory> days;
  for (const RouteTrace& route : counted) days[route.day].routes.push_back(&route);
  const auto leave_out_only = [&](auto is_wanted_out) {
    for (auto& [date, day] : days) {
      if (is_wanted_out(date) == day.is_left_out) continue;
      day.is_left_out = !day.is_left_out;
      for (const RouteTrace* route : day.routes) {
        Recount(*route, scheme, day.is_left_out ? -1 : 1, history);
      }
    }
  };
  // With few days, a full margin would leave no history to learn from.
  const int margin = std::min(kDaysLeftOutEachWay, Size(days) / 5);

  // In the order of their days, so that each day is taken out only once.
  std::vector<int> indices = Sequence(Size(routes));
  std::ranges::sort(indices, {}, [&](int index) { return routes[index]->day; });
  ExamplesByRoute examples(routes.size());
  for (const int index : indices) {
    const ZonedRoute& route = *routes[index];
    leave_out_only([&](absl::CivilDay date) { return std::abs(date - route.day) <= margin; });
    examples[index] = MakeExamples(route, scheme, history);
  }
  leave_out_only([](absl::CivilDay /*date*/) { return false; });
  return examples;
}

}  // namespace zoneroute
