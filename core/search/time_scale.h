#pragma once

#include <cmath>

#include "core/model/route_problem.h"
#include "core/search/cost.h"

namespace zoneroute {

// No moment of any route lies beyond this, so a sum of one per stop cannot overflow.
inline constexpr Ticks kHorizon = Ticks{1} << 50;

// The largest power of ten that keeps `most` within half of kHorizon. With it, numbers that have a
// few decimals convert to integers exactly, and equal sums stay equal.
double FinestScaleFor(double most);

// Converts a problem's seconds to ticks, as finely as kHorizon allows.
class TimeScale {
 public:
  explicit TimeScale(const RouteProblem& problem);

  // For a finite duration that a route can reach.
  Ticks ToTicks(double seconds) const {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and llround is a call.
    return static_cast<Ticks>(seconds * ticks_per_second_ + 0.5);
  }
  // For any number: the result is held between 0 and kHorizon.
  Ticks ToBoundedTicks(double seconds) const;

 private:
  double ticks_per_second_ = 1;
};

}  // namespace zoneroute
