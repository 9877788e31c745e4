#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/grid.h"
#include "core/model/problem.h"

namespace zoneroute {

// Features and the network grow with the square of the zones, so a policy takes no more than this.
inline constexpr int kMaxPolicyZones = 256;

// Nodes of a ZoneGraph in the order of their visits, without node 0.
using NodeOrder = std::vector<int>;

// All that a policy sees of a problem: the zones that have free stops, and the times between them.
// Node 0 stands for both ends of the route: arcs leave it at the origin and enter it at the end.
struct ZoneGraph {
  struct Node {
    int zone = -1;   // In the problem's zoning. At node 0: the zone that the vehicle is in, if any.
    std::string id;  // Folded. Empty where there is no zone.
    int stop_count = 0;
    std::optional<Position> centre;
  };

  int size() const { return Size(nodes); }
  ZoneOrder ToZones(const NodeOrder& order) const;
  NodeOrder ToNodes(const ZoneOrder& order) const;

  std::string depot_id;
  bool round_trip = false;
  bool open_end = false;
  std::vector<Node> nodes;
  // Over the open roads between two nodes' stops. Zones with none between them count as very far.
  Grid<float> least_seconds;
  Grid<float> mean_seconds;
};

// The number of zones that have free stops.
int CountFreeZones(const Problem& problem);

// `problem` must have zones. O(stops^2).
ZoneGraph BuildZoneGraph(const Problem& problem);

}  // namespace zoneroute
