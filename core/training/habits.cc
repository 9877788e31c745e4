#include "core/training/habits.h"

#include <string>
#include <vector>

#include "absl/container/btree_set.h"

namespace zoneroute {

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

}  // namespace zoneroute
