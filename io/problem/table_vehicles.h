#pragma once

#include <optional>

#include "absl/status/status.h"

#include "io/problem/itinerary.h"

namespace zoneroute {

// Gives `imported` its vehicles, with notices of what was assumed. Each setting is that of the
// fleet's table, or else of the flags, or else of the depot's row. `trip` must have its locations.
absl::Status AddVehicles(const Itinerary& trip, std::optional<double> departure_seconds,
                         const TripOptions& options, ImportedProblem& imported);

}  // namespace zoneroute
