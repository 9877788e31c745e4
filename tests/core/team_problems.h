#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "core/base/random.h"
#include "core/model/problem.h"

namespace zoneroute {

enum class Vehicles : bool { kAlike, kDifferent };

// Whole-number times on a matrix that is neither symmetric nor metric. Some problems also have
// missing roads, shared locations, service times, windows, loads, zero prizes, open ends or
// vehicles that may leave later.
Problem RandomTeam(int stop_count, int vehicle_count, Vehicles vehicles, Random& random);

// The prize, minus the working time, and minus the time spent driving and serving, so that the
// greater is the better.
using Merit = std::tuple<double, double, double>;

// By the evaluator alone. Absent for a plan that it refuses.
std::optional<Merit> MeritOf(const Problem& problem, const FleetOrders& orders);

// By brute force, for a handful of stops.
using PlanVisitor = std::function<void(const FleetOrders&, const Merit&)>;
void ForEachFeasiblePlan(const Problem& problem, const PlanVisitor& visit);

// Whether the evaluator accepts the plan with `stop` added at some place.
bool FitsSomewhere(const Problem& problem, FleetOrders orders, StopIndex stop);

}  // namespace zoneroute
