#pragma once

#include "absl/status/status.h"

#include "core/model/route_problem.h"

namespace zoneroute {

// FAILED_PRECONDITION, naming the place, if missing roads cut off a stop, the start or the end, or
// break the locked part of the route. OK does not prove that one route can visit every stop.
// O(stops) where all roads exist, and O(stops^2) at worst.
absl::Status CheckReachability(const RouteProblem& problem);

}  // namespace zoneroute
