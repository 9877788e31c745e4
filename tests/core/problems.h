#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/model/route_problem.h"

namespace zoneroute {

// Stops "a", "b", ... at locations 1, 2, ... of a square matrix.
RouteSpec SpecOf(const std::vector<std::vector<double>>& rows);

RouteProblem Validated(RouteSpec spec);

// Which of the hard things a random problem may have. Each appears in some problems, not all.
struct Difficulties {
  bool windows = true;
  bool missing_roads = true;
};

// Whole-number times on a matrix that is neither symmetric nor metric, with zones, shared
// locations, locks and every kind of end. It passes CheckReachability.
RouteProblem RandomProblem(int stop_count, Random& random, Difficulties difficulties = {});

// The locked stops, then the rest shuffled.
StopOrder RandomOrder(const RouteProblem& problem, Random& random);

}  // namespace zoneroute
