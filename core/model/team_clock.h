#pragma once

#include <vector>

#include "core/model/team_problem.h"

namespace zoneroute {

// One clock for a whole fleet, kept as short as the problem allows, so that little precision is
// lost in rounding it. It starts at the first departure. Shifts are cut to the time that a route
// could use, and long spells in which no vehicle works are shortened. Neither changes what is
// feasible.
class TeamClock {
 public:
  // Reads the whole matrix once.
  explicit TeamClock(const TeamProblem& problem);

  double ShiftSeconds(int vehicle) const { return shift_seconds_[vehicle]; }
  double longest_shift_seconds() const { return longest_; }

  // For a moment on the caller's clock. It keeps their order, and their distances within a shift.
  double At(double moment) const;

 private:
  // A time in which some vehicle is at work.
  struct Spell {
    double first_moment = 0;
    double seconds = 0;
    double at = 0;
  };

  std::vector<double> shift_seconds_;
  double longest_ = 0;
  double pause_ = 1;  // Between spells.
  std::vector<Spell> spells_;
};

}  // namespace zoneroute
