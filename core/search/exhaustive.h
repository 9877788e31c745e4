#pragma once

#include "core/search/best_routes.h"
#include "core/search/instance.h"

namespace zoneroute {

// Leaves `best` with the cheapest routes that exist, by branch and bound. O(stops!) at worst, which
// is about 100,000 steps for eight stops.
void SearchExhaustively(const Instance& instance, BestRoutes& best);

}  // namespace zoneroute
