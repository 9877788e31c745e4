#pragma once

#include "core/search/team/repair.h"
#include "core/search/team/roster.h"
#include "core/search/team/team_workspace.h"

namespace zoneroute {

// One chain of simulated annealing over feasible plans: ruin, repair, and keep the result unless it
// is much worse. Until it has served every required stop it ignores the others, and treats those as
// equal prizes that it may give up for a while.
class Annealer {
 public:
  // Settles `start`, which may be infeasible. `workspace` must outlive the annealer.
  Annealer(Roster start, TeamWorkspace& workspace);

  // At a temperature of 1, a loss as great as the worth of one usual drive between stops is often
  // accepted. There must be a servable stop.
  void Step(double temperature);

  const TeamSolution& best() const { return best_; }

 private:
  // What is usual in the first plan. Settings are relative to it, so that they suit any problem.
  struct Scale {
    Scale(const Fleet& fleet, const TeamSolution& solution);

    double prize = 1;  // The median, so that a few huge prizes do not melt the rest.
    double time_per_stop = 1;
    double drive_share = 1;  // Of that, the drive between stops: all that a better order can save.
  };

  Taste DrawTaste();
  // Over the accepted plan, in the worth of usual drives.
  double AdvantageOf(const Yield& yield) const;
  void Polish(const Taste& taste);

  TeamWorkspace& workspace_;
  Roster trial_;
  Roster accepted_;
  Yield accepted_yield_;
  TeamSolution best_;
  Scale usual_;
};

}  // namespace zoneroute
