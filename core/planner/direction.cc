#include "core/planner/direction.h"

#include <utility>

#include "core/model/evaluation/schedule.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

bool Exceeds(double value, double other) { return value > other + kRelativeTolerance * other; }

bool IsReversible(const Problem& problem, const StopOrder& order) {
  const Location depot = problem.start_location();
  if (!problem.locked_stops().empty() || problem.end_location() != depot) return false;
  const auto is_symmetric = [&](Location here, Location there) {
    const double out = problem.travel_times().Leg(here, there);
    const double back = problem.travel_times().Leg(there, here);
    return !Exceeds(out, back) && !Exceeds(back, out);
  };
  Location here = depot;
  for (const StopIndex stop : order) {
    const Location there = problem.stop(stop).location;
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

StopOrder SoonerDirection(const Problem& problem, StopOrder order) {
  if (!IsReversible(problem, order)) return order;
  StopOrder reversed(order.rbegin(), order.rend());
  const absl::StatusOr<Schedule> forth = EvaluateSchedule(problem, order);
  const absl::StatusOr<Schedule> back = EvaluateSchedule(problem, reversed);
  if (!forth.ok() || !back.ok()) return order;
  const double departure = problem.shift().departure_seconds;
  const bool is_better = !Exceeds(back->late_seconds, forth->late_seconds) &&
                         !Exceeds(back->end_seconds - departure, forth->end_seconds - departure) &&
                         Exceeds(SumOfStarts(*forth, departure), SumOfStarts(*back, departure));
  return is_better ? reversed : order;
}

}  // namespace zoneroute
