#pragma once

#include <vector>

#include "core/model/problem.h"

namespace zoneroute {

enum class Direction : bool { kFrom, kTo };

// Those of `among` that no chain of roads through them joins to any of `locations`: from there to
// the stop, or from the stop to there. A leg that takes `closed_from` or longer is no road.
// O(stops) where all roads exist, and O(stops^2) at worst.
StopOrder Stranded(const Problem& problem, StopOrder among, Direction direction,
                   std::vector<Location> locations, double closed_from = kInfinity);

// Many callers cannot write infinity, and mark a closed road with a large number such as 999999.
// Legs count as such marks if they take at least an hour, over twice as long as every other leg
// between the route's places, and if those others join every stop to the start and the end. Times
// that obey the triangle inequality never have such a gap, since the others would give a way round.
//
// Returns the least of those marks, or kInfinity if there are none. O(1) if the longest leg is
// under an hour, and otherwise O(stops^2).
double FindClosedRoadMark(const Problem& problem);

}  // namespace zoneroute
