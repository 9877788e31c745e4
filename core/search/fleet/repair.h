#pragma once

#include <span>

#include "core/search/fleet/fleet_workspace.h"
#include "core/search/fleet/plan_state.h"

namespace zoneroute {

// Applies the in-route moves around what is new in a vehicle's tour. Returns whether any gained.
bool Shorten(PlanState& plan, VehicleIndex vehicle, FleetWorkspace& workspace);

// Ejects stops from a vehicle's tour until it is feasible, those first that earn least for what
// they take. Also drops stops that earn nothing and save nothing.
void Trim(PlanState& plan, VehicleIndex vehicle, std::span<const float> appeal,
          FleetWorkspace& workspace);

// How Refill ranks the stops: by their appeal, with noise, over their detour plus `damping`.
struct InsertionWeights {
  std::span<const float> appeal;  // By stop, and as long as a row of detours.
  float noise = 0;                // From 0 to 1.
  double damping = 0;             // In ticks. The more, the less a detour matters beside the prize.
};

// Inserts stops into feasible tours, each at its cheapest place, until none seems to fit. Returns
// whether it inserted any. If it did not, and all detours were measured anew, none does fit.
bool Refill(PlanState& plan, const InsertionWeights& weighting, FleetWorkspace& workspace);

// Makes every tour feasible and short, and leaves no stop with a prize that could be inserted.
void Settle(PlanState& plan, FleetWorkspace& workspace);

}  // namespace zoneroute
