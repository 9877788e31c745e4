#pragma once

#include "core/base/steps.h"
#include "core/planner/fleet/team_context.h"

namespace zoneroute {

// The team policy builds giant tours, and the best split of those is the plan. If a search is to
// follow, it leaves that half of the time. There must be a stop that can be served.
Steps<FleetOrders> PlanByTeamPolicy(const Problem& problem, TeamContext& context);

}  // namespace zoneroute
