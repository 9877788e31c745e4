#include "core/search/construction.h"

#include <algorithm>
#include <tuple>

namespace zoneroute {
namespace {

// A stop that is due this many seconds sooner is worth one more second of driving or waiting.
constexpr int kUrgencyDivisor = 8;

// Always goes on to the open stop with the least `rank(from, to, now)`.
template <typename Rank>
std::vector<Node> GreedyPath(const Instance& instance, Rank rank) {
  std::vector<Node> path = Sequence(instance.node_count());
  Ticks now = instance.times(kOrigin).service;
  for (int next = 1; next < instance.end(); ++next) {
    const Node from = path[next - 1];
    int best = next;
    auto best_rank = rank(from, path[best], now);
    for (int other = next + 1; other < instance.end(); ++other) {
      if (const auto own = rank(from, path[other], now); own < best_rank) {
        best = other;
        best_rank = own;
      }
    }
    std::swap(path[next], path[best]);
    now = instance.StartAt(from, path[next], now) + instance.times(path[next]).service;
  }
  return path;
}

}  // namespace

std::vector<Node> NearestNeighbourPath(const Instance& instance) {
  return GreedyPath(instance, [&](Node from, Node to, Ticks) { return instance.Arc(from, to); });
}

std::vector<Node> MostUrgentPath(const Instance& instance) {
  // Stops with no deadline count as due last, not never, so that they fill the waits.
  Ticks last_due = 0;
  for (Node node = 1; node <= instance.end(); ++node) {
    const NodeTimes& times = instance.times(node);
    if (times.latest < kHorizon) last_due = std::max(last_due, times.latest);
  }
  return GreedyPath(instance, [&](Node from, Node to, Ticks now) {
    const Ticks due = std::min(instance.times(to).latest, last_due);
    return std::tuple(instance.Arc(from, to).missing_roads,
                      instance.StartAt(from, to, now) + due / kUrgencyDivisor);
  });
}

}  // namespace zoneroute
