#pragma once

#include <span>

#include "core/search/fleet/steps/shortener.h"
#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// Puts each unserved stop of `stops`, in that order, into the cheapest gap of the whole plan, if it
// fits anywhere. Where vehicles count, an idle one is the last resort. The tours must be feasible.
// Returns whether any went in. O(stops in the plan) for each, so without a whole table of legs most
// are tried only beside their neighbours.
bool InsertInTurn(std::span<const Node> stops, FleetWorkspace& workspace);

// Inserts so the stops that are required or have a prize, and changes nothing else. There must be a
// stop with no obstacle.
FleetOrders TopUp(const Instance& instance, std::span<const Servability> servability,
                  FleetOrders orders);

// Makes every tour feasible and short, leaves no wanted stop that could be inserted, and commits.
void Settle(FleetWorkspace& workspace, Shortener& shortener);

}  // namespace zoneroute
