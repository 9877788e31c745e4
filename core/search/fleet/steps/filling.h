#pragma once

#include <span>

#include "core/search/fleet/steps/shortener.h"
#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// Puts each unserved stop of `stops`, in that order, into the cheapest gap of the whole plan, if it
// fits anywhere. Where vehicles count, an idle one is the last resort. The tours must be feasible.
// Returns whether any went in. O(stops in the plan) for each.
bool InsertInTurn(std::span<const Node> stops, FleetWorkspace& workspace);

// Makes every tour feasible and short, leaves no wanted stop that could be inserted, and commits.
void Settle(FleetWorkspace& workspace, Shortener& shortener);

}  // namespace zoneroute
