#pragma once

#include "core/model/problem.h"

namespace zoneroute {

// The most stops of a vehicle that are sure to make a valid route, with its two ends.
inline constexpr int kMostVanStops = kMaxLocations - 2;

enum class ShiftLimits : bool { kLifted, kKept };

// The route of one of a fleet's vehicles, through `stops`. Those must ascend, and hold its locked
// ones. They keep their order in the result, and the zones that `zoning` says were given.
Problem VanProblem(const Problem& fleet, VehicleIndex vehicle, const StopOrder& stops,
                   const Zoning& zoning, ShiftLimits limits);

}  // namespace zoneroute
