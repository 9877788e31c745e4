#pragma once

#include <span>

#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// Serves as many of `stops` as it can, on a plan with every vehicle idle. It joins them into chains
// by the savings of Clarke and Wright (1964), gives the chains to vehicles, and inserts the stops
// that are left over. O(stops * log(stops)), and O(stops) for each that is left over.
void BuildFirstPlan(std::span<const Node> stops, FleetWorkspace& workspace);

}  // namespace zoneroute
