#pragma once

#include <span>
#include <vector>

#include "core/base/grid.h"

namespace zoneroute {

// Textbook searches for a tour of a few dozen nodes, with no constraints. A tour leaves node 0,
// visits the others in `order`, and returns. Legs may be asymmetric, and must be finite and not
// negative. For an open path, make those to and from node 0 free.

double TourLength(const Grid<double>& legs, std::span<const int> order);

// Until no reversal of a stretch shortens the tour. O(nodes^2) a pass.
void ImproveByTwoOpt(const Grid<double>& legs, std::vector<int>& order);

// Until no way of reconnecting three cuts does. O(nodes^3) a pass.
void ImproveByThreeOpt(const Grid<double>& legs, std::vector<int>& order);

// The shortest, by Held and Karp's recursion. O(2^nodes nodes^2).
std::vector<int> ShortestTour(const Grid<double>& legs);

}  // namespace zoneroute
