#pragma once

#include "core/base/random.h"
#include "core/model/problem_spec.h"

namespace zoneroute {

// A made-up team problem of a kind that is drawn too: on a plane, evenly or in clusters, or on
// streets; with equal, random or distance-based prizes; and now and then with service times,
// windows, loads, or an end apart from the start. The vehicles are alike.
ProblemSpec GenerateTeam(int stop_count, int vehicle_count, Random& random);

}  // namespace zoneroute
