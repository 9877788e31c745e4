#pragma once

#include <optional>
#include <span>

#include "absl/status/status.h"

#include "io/problem/itinerary.h"

namespace zoneroute {

// Checks of what is well formed, but cannot be what the user meant. Each error names the flag that
// fixes it, and the one that accepts it.

// Refuses a row, a start or an end that FindFarPositions takes for a mistake.
absl::Status CheckPositions(const Itinerary& trip);
// Likewise for a whole problem, if its travel is estimated from its positions.
absl::Status CheckPositions(const ImportedProblem& imported);

// Refuses a matrix by which nearly all of the longer trips are faster than a vehicle or slower than
// a walk, as they are in the wrong unit, and one that is half empty. `positions` are by location.
// `unit` is the seconds in the one that the matrix was read in, unless the file named its own.
absl::Status CheckSpeeds(const TravelMatrix& times,
                         std::span<const std::optional<Position>> positions,
                         std::optional<double> unit);

}  // namespace zoneroute
