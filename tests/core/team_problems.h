#pragma once

#include <optional>
#include <utility>

#include "core/base/random.h"
#include "core/model/team_problem.h"

namespace zoneroute {

enum class Vehicles : bool { kAlike, kDifferent };

// Whole-number times on a matrix that is neither symmetric nor metric. Some problems also have
// missing roads, shared locations, service times, windows, loads, zero prizes or open ends.
TeamProblem RandomTeam(int stop_count, int vehicle_count, Vehicles vehicles, Random& random);

// The prize, and minus the time spent driving and serving, so that the greater is the better.
using Merit = std::pair<double, double>;

// By the evaluator alone. Absent for a plan that it refuses.
std::optional<Merit> MeritOf(const TeamProblem& problem, const TeamOrders& orders);

// Whether the evaluator accepts the plan with `stop` added at some place.
bool FitsSomewhere(const TeamProblem& problem, TeamOrders orders, int stop);

}  // namespace zoneroute
