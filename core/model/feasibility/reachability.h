#pragma once

#include "absl/status/status.h"

#include "core/model/problem.h"

namespace zoneroute {

// FAILED_PRECONDITION, naming the place, if missing roads cut off a stop, the start or the end, or
// break the locked part of the route. OK does not prove that one route can visit every stop.
absl::Status CheckReachability(const Problem& problem);

}  // namespace zoneroute
