#pragma once

#include <vector>

#include "core/search/route/route.h"

namespace zoneroute {

// Each gives an order of the free stops, in O(stops^2).

// Always takes the cheapest arc to a stop not yet visited, and ignores windows.
std::vector<Node> NearestNeighbourOrder(const RoutePricing& pricing);

// Takes the stop whose service can start soonest, leaning to those that are due first, and ignores
// zones.
std::vector<Node> MostUrgentOrder(const RoutePricing& pricing);

}  // namespace zoneroute
