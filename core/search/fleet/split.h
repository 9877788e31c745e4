#pragma once

#include <span>

#include "core/search/fleet/plan/plan_value.h"

namespace zoneroute {

// The split of Prins (2004), for prizes. It cuts a giant tour into at most one run of consecutive
// stops for each vehicle, every run feasible, with the most prize and then the least time. It tries
// every run, so it is exact on any matrix and with any windows and loads.
//
// Vehicles take their runs in their own order along the tour. Where they are alike, that loses
// nothing. Where they differ, the result is the best of those in which no vehicle's run precedes an
// earlier vehicle's.
//
// `tour` holds no stop twice. O(vehicles * stops * the most stops in a run).
FleetSolution SplitTour(const Instance& instance, std::span<const StopIndex> tour);

}  // namespace zoneroute
