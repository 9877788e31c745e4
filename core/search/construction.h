#pragma once

#include <vector>

#include "core/search/instance.h"

namespace zoneroute {

// Always takes the cheapest arc to a stop not yet visited, and ignores windows. O(nodes^2).
std::vector<Node> NearestNeighbourPath(const Instance& instance);

}  // namespace zoneroute
