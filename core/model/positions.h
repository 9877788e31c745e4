#pragma once

#include <span>
#include <string_view>

#include "core/model/stop.h"

namespace zoneroute {

// Of one or more. One badly geocoded stop does not move it.
Position MedianOf(std::span<const Position> positions);

// Town driving, from straight-line distances alone. Longer trips are faster. Symmetric.
TravelMatrix EstimateTravelTimes(std::span<const Position> positions);

// For telling users.
inline constexpr std::string_view kEstimatedPace = "4 minutes for 1 km and 20 for 10 km";

}  // namespace zoneroute
