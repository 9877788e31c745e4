#pragma once

#include <vector>

#include "core/search/instance.h"

namespace zoneroute {

// Always takes the cheapest arc to a stop not yet visited, and ignores windows. O(nodes^2).
std::vector<Node> NearestNeighbourPath(const Instance& instance);

// Takes the stop whose service can start soonest, leaning to those that are due first, and ignores
// zones. O(nodes^2).
std::vector<Node> MostUrgentPath(const Instance& instance);

}  // namespace zoneroute
