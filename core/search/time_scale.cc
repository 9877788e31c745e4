#include "core/search/time_scale.h"

#include <algorithm>

namespace zoneroute {

double FinestScaleFor(double most) {
  constexpr double kFinest = 1e200;  // Keeps the factor finite when there is nothing to count.
  const double room = std::min(static_cast<double>(kHorizon) / 2 / most, kFinest);
  return std::pow(10, std::floor(std::log10(room)));
}

TimeScale::TimeScale(const RouteProblem& problem) {
  double last_opening = 0;
  double service = 0;
  for (int stop = 0; stop < problem.stop_count(); ++stop) {
    last_opening = std::max(last_opening, problem.WindowOf(stop).earliest_seconds);
    service += problem.stop(stop).service_seconds;
  }
  const double horizon =
      last_opening + service + problem.longest_leg() * (problem.stop_count() + 1);
  ticks_per_second_ = FinestScaleFor(horizon);
}

Ticks TimeScale::ToBoundedTicks(double seconds) const {
  if (seconds <= 0) return 0;
  return seconds * ticks_per_second_ >= static_cast<double>(kHorizon) ? kHorizon : ToTicks(seconds);
}

}  // namespace zoneroute
