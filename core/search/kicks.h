#pragma once

#include "core/search/workspace.h"

namespace zoneroute {

// Kicks change a route at random, for better or worse, so that the next descent ends somewhere new.
// They activate the nodes that they touch. The route must have at least two stops.

// Reorders three short neighbouring segments of stops or of whole zones: the double bridge, which
// no single exchange undoes.
void KickDoubleBridge(Route& route, Workspace& workspace);

// Takes out a few stops, near a fault if there is one, and puts each back at its cheapest place.
// It respects windows, which a blind kick nearly always breaks.
void KickReinsert(Route& route, Workspace& workspace);

}  // namespace zoneroute
