#include "core/training/examples.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

#include "core/base/sha256.h"
#include "core/training/habits.h"

namespace zoneroute {
namespace {

constexpr int kDaysLeftOutEachWay = 2;

std::vector<Example> ExamplesOf(const ZonedRoute& route, const ZoneIdScheme& scheme,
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

}  // namespace

std::string DigestWith(std::string_view digest, const Example& example) {
  const auto digest_of = [](const Grid<float>& grid) {
    return Sha256({reinterpret_cast<const char*>(grid.cells().data()), grid.cells().size_bytes()});
  };
  const auto& [features, order, weight, cost] = example;
  return Sha256(absl::StrCat(digest, digest_of(features.nodes), digest_of(features.pairs),
                             absl::StrJoin(order, ","), " ", weight, " ", cost ? cost(order) : 0));
}

ExamplesByRoute MakeExamples(std::span<const ZonedRoute> routes, const ZoneIdScheme& scheme,
                             const History& history) {
  ExamplesByRoute examples;
  for (const ZonedRoute& route : routes) examples.push_back(ExamplesOf(route, scheme, history));
  return examples;
}

ExamplesByRoute MakeExamplesLeavingDaysOut(std::span<const ZonedRoute> routes,
                                           const ZoneIdScheme& scheme, History& history) {
  absl::btree_map<absl::CivilDay, std::vector<int>> routes_by_day;
  for (int index = 0; index < Size(routes); ++index)
    routes_by_day[routes[index].day].push_back(index);
  // With few days, a full margin would leave no history to learn from.
  const int margin = std::min(kDaysLeftOutEachWay, Size(routes_by_day) / 5);

  ExamplesByRoute examples(routes.size());
  for (const auto& [key, own] : routes_by_day) {
    const absl::CivilDay day = key;
    const auto count_nearby = [&](int times) {
      for (const ZonedRoute& route : routes) {
        if (std::abs(route.day - day) <= margin) CountInHistory(route, scheme, times, history);
      }
    };
    count_nearby(-1);
    for (const int index : own) examples[index] = ExamplesOf(routes[index], scheme, history);
    count_nearby(1);
  }
  return examples;
}

}  // namespace zoneroute
