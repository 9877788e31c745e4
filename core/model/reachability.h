#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"

#include "core/model/route_problem.h"

namespace zoneroute {

enum class Direction : bool { kFrom, kTo };

// Those of `among` that no chain of roads through them joins to any of `locations`: from there to
// the stop, or from the stop to there. A leg that takes `closed_from` or longer is no road.
// O(stops) where all roads exist, and O(stops^2) at worst.
std::vector<int> Stranded(std::span<const Stop> stops, const TravelMatrix& matrix,
                          std::vector<int> among, Direction direction, std::vector<int> locations,
                          double closed_from = kInfinity);

// FAILED_PRECONDITION, naming the place, if missing roads cut off a stop, the start or the end, or
// break the locked part of the route. OK does not prove that one route can visit every stop.
absl::Status CheckReachability(const RouteProblem& problem);

}  // namespace zoneroute
