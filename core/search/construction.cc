#include "core/search/construction.h"

#include <algorithm>

namespace zoneroute {

std::vector<Node> NearestNeighbourPath(const Instance& instance) {
  std::vector<Node> path = Sequence(instance.node_count());
  for (auto next = path.begin() + 1; next < path.end() - 1; ++next) {
    const Node from = *(next - 1);
    auto nearest = next;
    Cost cheapest = instance.Arc(from, *nearest);
    for (auto other = next + 1; other < path.end() - 1; ++other) {
      if (const Cost arc = instance.Arc(from, *other); arc < cheapest) {
        nearest = other;
        cheapest = arc;
      }
    }
    std::iter_swap(next, nearest);
  }
  return path;
}

}  // namespace zoneroute
