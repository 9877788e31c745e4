#pragma once

#include <compare>
#include <cstdint>

#include "core/model/limits.h"

namespace zoneroute {

// Time inside the search. Integers make every sum exact, so a strict gain is a real one.
using Ticks = int64_t;

// More than a whole route of closed roads, which can at least be driven.
inline constexpr int64_t kMissingRoad = kMaxStops + 2;

// What a route, an arc or a change costs. Compared field by field from the top, so nothing lower
// down can buy back something higher up.
struct Cost {
  int64_t missing_roads = 0;  // Closed ones count 1, and missing ones kMissingRoad.
  Ticks lateness = 0;
  int32_t location_changes = 0;  // Least when stops that share a location are kept together.
  int32_t zone_steps = 0;        // Least when zones are whole, and in order if there is one.
  Ticks travel = 0;              // As the zone rule prices it.

  friend auto operator<=>(const Cost&, const Cost&) = default;

  friend Cost operator+(const Cost& a, const Cost& b) {
    return {a.missing_roads + b.missing_roads, a.lateness + b.lateness,
            a.location_changes + b.location_changes, a.zone_steps + b.zone_steps,
            a.travel + b.travel};
  }
  friend Cost operator-(const Cost& a, const Cost& b) {
    return {a.missing_roads - b.missing_roads, a.lateness - b.lateness,
            a.location_changes - b.location_changes, a.zone_steps - b.zone_steps,
            a.travel - b.travel};
  }
  Cost& operator+=(const Cost& other) { return *this = *this + other; }
  Cost& operator-=(const Cost& other) { return *this = *this - other; }

  bool IsPositive() const { return *this > Cost(); }

  // The part that ranks above travel time.
  Cost Faults() const { return {missing_roads, lateness, location_changes, zone_steps, 0}; }
};

inline Ticks TravelOf(const Cost& cost) { return cost.travel; }
inline Ticks TravelOf(Ticks ticks) { return ticks; }

}  // namespace zoneroute
