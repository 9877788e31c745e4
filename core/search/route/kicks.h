#pragma once

#include "core/search/route/workspace.h"

namespace zoneroute {

// Kicks change a route at random, for better or worse, so that the next descent ends somewhere new.
// They activate the nodes that they touch. The route must have at least two stops.

// Reorders three short neighbouring segments of stops or of whole zones: the double bridge of
// Martin, Otto and Felten (1991), which no single exchange undoes.
void KickDoubleBridge(Route& route, Workspace& workspace);

// Takes out a few stops, near a fault if there is one, and puts each back at its cheapest place.
// It respects windows, which a blind kick nearly always breaks.
void KickReinsert(Route& route, Workspace& workspace);

// Likewise for a few whole runs of stops at one location.
void KickReinsertRuns(Route& route, Workspace& workspace);

// Takes out the stops that wait, and then those that would wait in their stead, and puts each back
// at its cheapest place. Moving one alone gains little where the next opens just as late.
void KickDefer(Route& route, Workspace& workspace);

}  // namespace zoneroute
