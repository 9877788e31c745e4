#pragma once

#include "core/search/fleet/fleet_workspace.h"
#include "core/search/fleet/plan_state.h"

namespace zoneroute {

// Upsets the plan around one random stop: may swap the tails of two tours, takes strings of stops
// out of the nearest tours, and may force unserved stops in. Tours can be left infeasible. There
// must be a servable stop.
void Ruin(PlanState& plan, FleetWorkspace& workspace);

}  // namespace zoneroute
