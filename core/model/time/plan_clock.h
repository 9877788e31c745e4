#pragma once

#include <vector>

#include "core/model/problem.h"

namespace zoneroute {

// One clock for all of a problem's vehicles, kept as short as the problem allows, so that little
// precision is lost in rounding it. It starts at the first departure. Shifts are cut to the time
// that a route could use, and long spells in which no vehicle works are shortened. Neither changes
// what is feasible.
class PlanClock {
 public:
  explicit PlanClock(const Problem& problem);

  // From a vehicle's earliest departure to the last moment at which it could be at work.
  double SpanOf(VehicleIndex vehicle) const { return spans_[vehicle]; }

  // For a moment on the caller's clock. It keeps their order, and their distances within a shift.
  double At(double moment) const;

 private:
  // A time in which some vehicle is at work.
  struct Spell {
    double first_moment = 0;
    double seconds = 0;
    double at = 0;
  };

  std::vector<double> spans_;
  double pause_ = 1;  // Between spells.
  std::vector<Spell> spells_;
};

}  // namespace zoneroute
