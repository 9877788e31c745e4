#pragma once

#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"

#include "io/cells/amounts.h"

namespace zoneroute {

// What the readers of every form of matrix share.

// Whether a cell is a word such as inf or NA.
bool MeansNoRoad(std::string_view cell);

// Infinity for NaN and for a time past the API's limit, since programs write either for no road.
double OrNoRoad(double seconds);

// A duration in seconds, or infinity for a word or a number that means no road.
absl::StatusOr<double> ParseTravelTime(std::string_view cell, double unit,
                                       const NumberStyle& style);

// Fails if `words` name a distance, or a unit other than the second. A title, a corner or a heading
// may be all that tells so.
absl::Status RefuseOtherUnit(std::string_view words);

// Fails if there are more places than a request may have.
absl::Status CheckMatrixSize(size_t size);

}  // namespace zoneroute
