#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/model/problem.h"

namespace zoneroute {

// Stops "a", "b", ... at locations 1, 2, ... of a square matrix.
ProblemSpec SpecOf(const std::vector<std::vector<double>>& rows);

StopOrder Stops(std::initializer_list<int> indices);

Problem Validated(ProblemSpec spec);

// Which of the hard things a random problem may have. Each appears in some problems, not all.
struct Difficulties {
  bool windows = true;
  bool missing_roads = true;
};

// Whole-number times on a matrix that is neither symmetric nor metric, with zones, shared
// locations, locks, shifts and every kind of start and end. It passes CheckReachability.
Problem RandomProblem(int stop_count, Random& random, Difficulties difficulties = {});

// The locked stops, then the rest shuffled.
StopOrder RandomOrder(const Problem& problem, Random& random);

}  // namespace zoneroute
