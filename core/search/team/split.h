#pragma once

#include <span>

#include "core/search/team/fleet.h"

namespace zoneroute {

// Cuts a giant tour into at most one run of consecutive stops for each van, every run feasible,
// with the greatest yield. It tries every run, so it is exact on any matrix and with any windows
// and loads.
//
// Vans take their runs in their own order along the tour. Where they are alike, that loses nothing.
// Where they differ, the result is the best of those in which no van's run precedes an earlier
// van's.
//
// `tour` holds no stop twice. O(vans * stops * the most stops in a run).
TeamSolution SplitTour(const Fleet& fleet, std::span<const int> tour);

}  // namespace zoneroute
