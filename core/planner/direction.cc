#include "core/planner/direction.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/model/limits.h"
#include "core/model/schedule.h"

namespace zoneroute {
namespace {

bool Exceeds(double value, double other) { return value > other + kRelativeTolerance * other; }

bool IsReversible(const RouteProblem& problem, const StopOrder& order) {
  const int depot = problem.start_location();
  if (!problem.locked_stops().empty() || problem.end_location() != depot) return false;
  const auto is_symmetric = [&](int here, int there) {
    const double out = problem.travel_times().Leg(here, there);
    const double back = problem.travel_times().Leg(there, here);
    return !Exceeds(out, back) && !Exceeds(back, out);
  };
  int here = depot;
  for (const int stop : order) {
    const int there = problem.stop(stop).location;
    if (!is_symmetric(std::exchange(here, there), there)) return false;
  }
  return is_symmetric(here, depot);
}

double SumOfStarts(const Schedule& schedule, double departure_seconds) {
  double seconds = 0;
  for (const Visit& visit : schedule.visits) seconds += visit.start_seconds - departure_seconds;
  return seconds;
}

}  // namespace

StopOrder SoonerDirection(const RouteProblem& problem, StopOrder order) {
  if (!IsReversible(problem, order)) return order;
  StopOrder reversed(order.rbegin(), order.rend());
  const absl::StatusOr<Schedule> forth = EvaluateSchedule(problem, order);
  const absl::StatusOr<Schedule> back = EvaluateSchedule(problem, reversed);
  if (!forth.ok() || !back.ok()) return order;
  const double departure = problem.shift().departure_seconds;
  const bool is_better = !Exceeds(back->late_seconds, forth->late_seconds) &&
                         !Exceeds(back->wait_seconds, forth->wait_seconds) &&
                         Exceeds(SumOfStarts(*forth, departure), SumOfStarts(*back, departure));
  return is_better ? reversed : order;
}

}  // namespace zoneroute
