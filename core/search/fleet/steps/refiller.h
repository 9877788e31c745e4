#pragma once

#include <vector>

#include "core/search/fleet/steps/detours.h"
#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// How Refill ranks the stops: by their penalty, with noise, over their detour plus `damping`.
struct InsertionWeights {
  float noise = 0;     // From 0 to 1.
  double damping = 0;  // In ticks. The more, the less a detour matters beside the prize.
};

// Chooses among all the unserved stops, where there is room for only some.
class Refiller {
 public:
  // O(nodes^2). `workspace` must outlive it.
  explicit Refiller(FleetWorkspace& workspace);

  // Inserts wanted stops into the tours, which must be feasible, each at its cheapest place, until
  // none seems to fit. O(vehicles * stops), and O(stops) for each gap of a changed tour.
  void Refill(const InsertionWeights& weighting);

 private:
  bool IsOpen(VehicleIndex vehicle) const;
  VehicleIndex NearestVehicle(Node stop, VehicleIndex likely) const;
  void CountPasses(int passes);

  FleetWorkspace& workspace_;
  PlanState& plan_;
  Detours detours_;
  std::vector<float> noise_;          // From 0 to 1. A random stretch is far cheaper than drawing.
  std::vector<float> weights_;        // By stop.
  std::vector<Detours::Pick> picks_;  // By vehicle.
};

}  // namespace zoneroute
