#pragma once

#include <vector>

#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// Changes that move many stops at once, which would not follow each other if they were put back one
// by one.
class Regrouper {
 public:
  // `workspace` must outlive it.
  explicit Regrouper(FleetWorkspace& workspace)
      : workspace_(workspace), plan_(workspace.plan), random_(workspace.random) {}

  // Makes one such change at a stop that is served, or none. Tours can be left infeasible.
  // O(the tours that it changes).
  void Regroup(Node seed);

 private:
  void HandOverTour(VehicleIndex vehicle);
  void SplitTour(Node seed);
  void CrossTours(Node seed);
  void ShiftString(Node seed);

  FleetWorkspace& workspace_;
  PlanState& plan_;
  Random& random_;
  std::vector<Node> string_;
};

}  // namespace zoneroute
