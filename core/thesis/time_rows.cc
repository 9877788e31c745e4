#include "core/thesis/time_rows.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace zoneroute {

float UsualZoneSeconds(const ZoneGraph& graph) {
  const int zones = graph.size() - 1;
  double sum = 0;
  for (int from = 1; from <= zones; ++from) {
    for (int to = 1; to <= zones; ++to) sum += from == to ? 0 : graph.mean_seconds(from, to);
  }
  const auto usual = static_cast<float>(sum / std::max(1, zones * (zones - 1)));
  return usual > 0 ? usual : 1;
}

Features ComputeTimeRows(const ZoneGraph& graph) {
  const float usual = UsualZoneSeconds(graph);
  Features features{.nodes = {graph.size(), kTimeRowWidth}};
  std::vector<int> unused = Sequence(graph.size() - 1, 1);
  // At first a zone's summed time to all, which is more than to any one; then its least to a
  // column.
  std::vector<float> remoteness(graph.size());
  for (const int node : unused) {
    const std::span<const float> row = graph.mean_seconds.Row(node).subspan(1);
    remoteness[node] = std::accumulate(row.begin(), row.end(), 0.0F);
  }
  for (int column = 0; column < kTimeRowWidth && !unused.empty(); ++column) {
    const int to = std::ranges::max(unused, {}, [&](int node) { return remoteness[node]; });
    std::erase(unused, to);
    for (int from = 1; from < graph.size(); ++from) {
      const float seconds = graph.mean_seconds(from, to);
      features.nodes(from, column) = seconds / usual - 1;
      remoteness[from] = std::min(remoteness[from], seconds);
    }
  }
  return features;
}

}  // namespace zoneroute
