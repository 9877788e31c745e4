#pragma once

#include <cmath>
#include <optional>

#include "core/model/stop.h"

namespace zoneroute {

// In degrees, on either side of zero.
inline constexpr int kLatitudeLimit = 90;
inline constexpr int kLongitudeLimit = 180;

// Absent if either is out of range, or NaN.
inline std::optional<Position> PositionOnEarth(double latitude, double longitude) {
  const bool fits = std::abs(latitude) <= kLatitudeLimit && std::abs(longitude) <= kLongitudeLimit;
  return fits ? std::optional(Position{latitude, longitude}) : std::nullopt;
}

}  // namespace zoneroute
