#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "core/model/limits.h"
#include "core/model/stop.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

// Where and when one vehicle works. Limits are judged as durations since its departure, so the size
// of the caller's clock costs no precision.
struct Shift {
  int start_location = 0;
  std::optional<int> end_location;  // Absent for an open end.
  double departure_seconds = 0;
  double limit_seconds = kInfinity;  // From departure to the end.

  friend bool operator==(const Shift&, const Shift&) = default;

  // The last leg, which an open end does not have.
  double SecondsToEnd(const TravelMatrix& matrix, int location) const {
    return end_location ? matrix.Leg(location, *end_location) : 0;
  }

  // As durations since departure.
  TimeWindow WindowOf(const Stop& stop) const {
    return {stop.window.earliest_seconds - departure_seconds,
            stop.window.latest_seconds - departure_seconds};
  }

  // By how much a limit, as a duration since departure, may be overrun and still be met.
  double ToleranceAt(double limit) const {
    // On a large clock, the caller's own moments were rounded before they came.
    const double rounding =
        2 * std::numeric_limits<double>::epsilon() * std::abs(departure_seconds);
    return kRelativeTolerance * std::abs(limit) + rounding;
  }

  // By how much `elapsed` misses `limit`, or 0 if it meets it.
  double Overrun(double elapsed, double limit) const {
    return elapsed - limit > ToleranceAt(limit) ? elapsed - limit : 0;
  }
};

// The end that a caller means: absent if it is open, and by default the start.
inline std::optional<int> ResolveEnd(int start, std::optional<int> end, bool open_end) {
  if (open_end) return std::nullopt;
  return end.value_or(start);
}

}  // namespace zoneroute
