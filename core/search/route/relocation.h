#pragma once

#include <optional>
#include <span>

#include "core/search/route/workspace.h"

namespace zoneroute {

// Puts stops that are not in `route`, in a row, where they add the least cost. Tries every cut,
// from `likely_cut` on: a good early one rules out the rest quickly.
void InsertCheapest(Route& route, std::span<const Node> stops, int likely_cut,
                    Workspace& workspace);

// Takes out the `count` stops after `cut`, and returns them.
std::vector<Node> TakeOut(Route& route, int cut, int count, Workspace& workspace);

// Moves the stop `node` to its cheapest place in the whole route. Unlike the other moves it does
// not follow short arcs, so it finds the detour that meets a window, fills a wait or avoids a
// missing road.
std::optional<Cost> Relocation(Route& route, Node node, Workspace& workspace);

// Likewise for the whole run of stops at the location of `node`, which no move of a single stop
// could shift without first paying for a second trip there.
std::optional<Cost> RunRelocation(Route& route, Node node, Workspace& workspace);

}  // namespace zoneroute
