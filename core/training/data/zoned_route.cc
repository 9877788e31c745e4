#include "core/training/data/zoned_route.h"

#include <algorithm>
#include <utility>

#include "core/training/data/remainder.h"

namespace zoneroute {

int64_t BytesOf(const ZonedRoute& route) {
  size_t bytes = sizeof(route);
  const auto add = [&](const Demonstration& shown) {
    const ZoneGraph& graph = shown.graph;
    bytes += graph.least_seconds.cells().size_bytes() + graph.mean_seconds.cells().size_bytes();
    for (const ZoneGraph::Node& node : graph.nodes) bytes += 2 * sizeof(node) + node.id.size();
  };
  add(route.whole);
  std::ranges::for_each(route.remainders, add);
  return static_cast<int64_t>(bytes);
}

bool Teaches(const Problem& problem) {
  const int zones = CountFreeZones(problem);
  return zones >= 2 && zones <= kMaxPolicyZones;
}

Demonstration Demonstrate(const DrivenRoute& route) {
  ZoneGraph graph = BuildZoneGraph(route.problem);
  NodeOrder order = graph.ToNodes(FreeZoneOrderOf(route.problem, route.order));
  return {std::move(graph), std::move(order)};
}

ZonedRoute ReduceToZones(const DrivenRoute& route) {
  return {.day = route.day, .weight = route.weight, .whole = Demonstrate(route)};
}

std::vector<Demonstration> DrawRemainders(const DrivenRoute& route, int count, Random& random) {
  std::vector<Demonstration> remainders;
  for (; count > 0; --count) {
    const bool from_depot = random.Chance(0.05);
    const int served = from_depot ? 0 : random.Between(1, std::max(1, Size(route.order) * 4 / 5));
    const DrivenRoute remainder = RemainderOf(
        route, served,
        {.lock_last_stop = random.Chance(0.4), .open_end = from_depot || random.Chance(0.2)});
    if (Teaches(remainder.problem)) remainders.push_back(Demonstrate(remainder));
  }
  return remainders;
}

}  // namespace zoneroute
