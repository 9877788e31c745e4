#pragma once

#include "core/search/route/best_routes.h"

namespace zoneroute {

// Leaves `best` with the cheapest routes that exist, by branch and bound. O(stops!) at worst, which
// is about 100,000 steps for eight stops.
void SearchExhaustively(const RoutePricing& pricing, BestRoutes& best);

}  // namespace zoneroute
