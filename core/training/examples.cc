#include "core/training/examples.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/btree_map.h"
#include "absl/container/btree_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

#include "core/base/sha256.h"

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

ZoneIdScheme LearnIdScheme(std::span<const ZonedRoute> routes) {
  std::vector<std::vector<std::string>> sequences;
  for (const ZonedRoute& route : routes) {
    std::vector<std::string>& ids = sequences.emplace_back();
    for (const int node : route.whole.order) ids.push_back(route.whole.graph.nodes[node].id);
  }
  return ZoneIdScheme::Learn(sequences);
}

void CountInHistory(const ZonedRoute& route, const ZoneIdScheme& scheme, int times,
                    History& history) {
  const auto& [graph, order] = route.whole;
  history.Add(graph, route.key, ParseIds(graph, scheme), order, times);
}

void Remember(std::span<const ZonedRoute> routes, const ZoneIdScheme& scheme,
              Checkpoint& checkpoint) {
  std::vector<std::string>& known = checkpoint.manifest.depots;
  absl::btree_set<std::string> depots(known.begin(), known.end());
  for (const ZonedRoute& route : routes) {
    CountInHistory(route, scheme, 1, checkpoint.history);
    depots.insert(route.whole.graph.depot_id);
  }
  known.assign(depots.begin(), depots.end());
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
