#pragma once

#include <cstdint>
#include <vector>

#include "absl/time/civil_time.h"

#include "core/base/random.h"
#include "core/model/driven/driven_route.h"
#include "core/policy/features/zone_graph.h"

namespace zoneroute {

// A driver's zone order for one graph.
struct Demonstration {
  ZoneGraph graph;
  NodeOrder order;
};

// A route reduced to its zones, for a network to learn from.
struct ZonedRoute {
  absl::CivilDay day;
  double weight = 1;
  Demonstration whole;
  std::vector<Demonstration> remainders;  // From random stops on, to teach replanning.
};

// About how much memory it takes.
int64_t BytesOf(const ZonedRoute& route);

// Whether it has at least two zones to order, and no more than a policy takes.
bool Teaches(const Problem& problem);

// These two take a route that teaches. The second leaves it with no remainders.
Demonstration Demonstrate(const DrivenRoute& route);
ZonedRoute ReduceToZones(const DrivenRoute& route);

// Draws `count`, and keeps those that teach.
std::vector<Demonstration> DrawRemainders(const DrivenRoute& route, int count, Random& random);

}  // namespace zoneroute
