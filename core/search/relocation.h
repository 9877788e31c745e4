#pragma once

#include <optional>

#include "core/search/workspace.h"

namespace zoneroute {

// Puts a stop that is not in `route` where it adds the least cost, lateness included. Tries every
// cut, from `likely_cut` on: a good early one rules out the rest quickly.
void InsertCheapest(Route& route, Node node, int likely_cut, Workspace& workspace);

// Moves the stop `node` to its cheapest place in the whole route. Unlike the other moves it does
// not follow short arcs, so it finds the detour that meets a window or avoids a missing road. The
// contract is that of TrySegmentExchange.
std::optional<Cost> TryRelocation(Route& route, Node node, Workspace& workspace);

}  // namespace zoneroute
