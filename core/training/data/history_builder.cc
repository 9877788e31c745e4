#include "core/training/data/history_builder.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"

namespace zoneroute {

ZoneIdScheme LearnIdScheme(std::span<const RouteTrace> routes) {
  std::vector<std::vector<std::string>> sequences;
  for (const RouteTrace& route : routes) {
    std::vector<std::string>& ids = sequences.emplace_back();
    for (const int node : route.zones.order) ids.push_back(route.zones.graph.nodes[node].id);
  }
  return ZoneIdScheme::Learn(sequences);
}

void Recount(const RouteTrace& route, const ZoneIdScheme& scheme, int times, History& history) {
  const auto& [graph, order] = route.zones;
  history.Recount(graph, ParseIds(graph, scheme), order, times);
}

void HistoryBuilder::Add(const RouteTrace& route) {
  const auto& [graph, order] = route.zones;
  History& history = checkpoint_.history;
  history.Add(graph, ParseIds(graph, scheme_), order);
  while (history.counts().size() > most_pairs_) {
    history.ForgetRarestPairs();
    has_forgotten_ = true;
  }
  checkpoint_.routes[route.key] = route.record;
  std::vector<std::string>& depots = checkpoint_.manifest.depots;
  const auto place = std::ranges::lower_bound(depots, graph.depot_id);
  if (place == depots.end() || *place != graph.depot_id) depots.insert(place, graph.depot_id);
}

std::optional<std::string> HistoryBuilder::Notice() const {
  if (!has_forgotten_) return std::nullopt;
  return absl::StrCat("The history reached its limit of ", most_pairs_,
                      " pairs of zones or places, and left out the rarest; --memory raises it");
}

}  // namespace zoneroute
