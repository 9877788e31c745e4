#pragma once

#include "core/model/route_problem.h"

namespace zoneroute {

// Many callers cannot write infinity, and mark a closed road with a large number such as 999999.
// Legs count as such marks if they take at least an hour, over twice as long as every other leg
// between the route's places, and if those others join every stop to the start and the end. Times
// that obey the triangle inequality never have such a gap, since the others would give a way round.
//
// Returns the least of those marks, or kInfinity if there are none. O(1) if the longest leg is
// under an hour, and otherwise O(stops^2).
double FindClosedRoadMark(const RouteProblem& problem);

}  // namespace zoneroute
