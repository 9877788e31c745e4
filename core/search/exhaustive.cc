#include "core/search/exhaustive.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace zoneroute {
namespace {

// Tries each way to go on from `path[last]`, which is left at `now`. No step lowers the cost.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the few stops.
void Complete(const Instance& instance, std::vector<Node>& path, int last, Ticks now,
              const Cost& cost, BestRoutes& best) {
  if (!best.WouldKeep(cost)) return;
  if (last == instance.end()) {
    best.Offer(cost, path);
    return;
  }
  const int next = last + 1;
  for (int choice = next; choice <= std::max(next, instance.stop_count()); ++choice) {
    std::swap(path[next], path[choice]);
    const NodeTimes& times = instance.times(path[next]);
    Cost step = instance.Arc(path[last], path[next]);
    const Ticks start = instance.StartAt(path[last], path[next], now);
    step.lateness = times.LatenessAt(start);
    Complete(instance, path, next, start + times.service, cost + step, best);
    std::swap(path[next], path[choice]);
  }
}

}  // namespace

void SearchExhaustively(const Instance& instance, BestRoutes& best) {
  std::vector<Node> path = Sequence(instance.node_count());
  Complete(instance, path, 0, instance.times(kOrigin).service, {}, best);
}

}  // namespace zoneroute
