#pragma once

#include <compare>
#include <cstdint>

#include "core/search/path/ticks.h"

namespace zoneroute {

// What a path or a change to it costs. It has a field for each of the API's priorities, and they
// compare from the top, so nothing lower down can buy back something higher up.
struct Cost {
  friend auto operator<=>(const Cost&, const Cost&) = default;

  friend Cost operator-(const Cost& a, const Cost& b) {
    return {a.missing_roads - b.missing_roads,
            a.lateness - b.lateness,
            a.location_changes - b.location_changes,
            a.zone_steps - b.zone_steps,
            a.working - b.working,
            a.travel - b.travel};
  }

  // The part that ranks above time.
  Cost Faults() const { return {missing_roads, lateness, location_changes, zone_steps}; }

  int32_t missing_roads = 0;
  Ticks lateness{};
  int32_t location_changes = 0;  // Least when stops that share a location are kept together.
  int32_t zone_steps = 0;        // Least when zones are whole, and in order if there is one.
  Ticks working{};               // The travel, and the waiting if that counts.
  Ticks travel{};                // Keeps a vehicle from driving about to pass a wait.
};

// For arcs that are priced by their time alone.
inline Cost ToCost(Ticks travel) { return {.working = travel, .travel = travel}; }

}  // namespace zoneroute
