#pragma once

#include "core/search/team/roster.h"
#include "core/search/team/team_workspace.h"

namespace zoneroute {

// Upsets the plan around one random stop: may swap the tails of two tours, takes strings of stops
// out of the nearest tours, and may force unserved stops in. Tours can be left infeasible. There
// must be a servable stop.
void Ruin(Roster& roster, TeamWorkspace& workspace);

}  // namespace zoneroute
