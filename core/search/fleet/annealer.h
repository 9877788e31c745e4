#pragma once

#include <vector>

#include "core/search/fleet/fleet_workspace.h"
#include "core/search/fleet/plan_state.h"
#include "core/search/fleet/repair.h"

namespace zoneroute {

// One chain of simulated annealing over feasible plans, after the string removals of Christiaens
// and Vanden Berghe (2020): ruin, repair, and keep the result unless it is much worse. Until it has
// served every required stop it ignores the others, and weighs each required one by how long it has
// been left out, so that a hard one comes to displace easy ones.
class Annealer {
 public:
  // Settles `start`, which may be infeasible. `workspace` must outlive the annealer.
  Annealer(PlanState start, FleetWorkspace& workspace);

  // At a temperature of 1, a loss as great as the worth of one usual drive between stops is often
  // accepted. There must be a servable stop.
  void Step(double temperature);

  const FleetSolution& best() const { return best_; }

 private:
  // What is usual in the first plan. Settings are relative to it, so that they suit any problem.
  struct Scale {
    Scale(const Instance& instance, const FleetSolution& solution);

    double prize = 1;  // The median, so that a few huge prizes do not melt the rest.
    double time_per_stop = 1;
    double drive_share = 1;  // Of that, the drive between stops: all that a better order can save.
  };

  bool lacks_required() const { return best_.value.required_count() < Size(workspace_.required); }
  InsertionWeights DrawWeights();
  // Of the trial, which has this value, over the accepted plan, in the worth of usual drives.
  double AdvantageOf(const PlanValue& value) const;
  double UrgencyServed(const PlanState& plan) const;
  void Polish(const InsertionWeights& weighting);

  FleetWorkspace& workspace_;
  PlanState trial_;
  PlanState accepted_;
  PlanValue accepted_value_;
  FleetSolution best_;
  Scale usual_;
  std::vector<float> urgency_;  // By stop. For a required one it grows while that is left out.
};

}  // namespace zoneroute
