#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/model/stop.h"

namespace zoneroute {

// Positions as people write them in tables. As with all cell values, an error is a phrase that can
// follow the cell's text.

// Each takes -1.55, 1.55 W and 1°33'00"W.
absl::StatusOr<double> ParseLatitude(std::string_view cell);
absl::StatusOr<double> ParseLongitude(std::string_view cell);

enum class AxisOrder : uint8_t { kLatitudeFirst, kLongitudeFirst };

// Takes two coordinates, with or without brackets: 53.8, -1.55 or (53,8; -1,55). In WKT, as in
// POINT(-1.55 53.8), the longitude comes first whatever `order` says.
absl::StatusOr<Position> ParsePosition(std::string_view cell, AxisOrder order);

// Refuses 0, 0, which is what geocoders give for an address that they cannot find.
absl::StatusOr<Position> UnlessUnfound(const Position& position);

}  // namespace zoneroute
