#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/model/stop.h"

namespace zoneroute {

// Of one or more. One badly geocoded stop does not move it.
Position MedianOf(std::span<const Position> positions);

// In a straight line.
double KilometresBetween(const Position& from, const Position& to);

// From straight-line distances alone, and so symmetric. With no speed it is town driving, where
// longer trips are faster.
TravelMatrix EstimateTravelTimes(std::span<const Position> positions,
                                 std::optional<double> km_per_hour = std::nullopt);

// How fast that takes vehicles to be, for telling users.
std::string DescribeSpeed(std::optional<double> km_per_hour = std::nullopt);

}  // namespace zoneroute
