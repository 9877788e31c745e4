#pragma once

#include <vector>

#include "absl/status/statusor.h"

#include "core/model/evaluation/schedule.h"
#include "core/model/problem.h"

namespace zoneroute {

// An unused vehicle stays where it is: it has no visits and no travel, and ends when it departs.
struct VehicleSchedule {
  Schedule schedule;
  double prize = 0;
  double load = 0;
};

struct FleetSchedule {
  std::vector<VehicleSchedule> vehicles;
  StopOrder skipped;  // Ascending.
  double prize = 0;
  double travel_seconds = 0;
};

// The times of a fleet's plan, and the last check on it. FAILED_PRECONDITION if it serves a stop
// twice, takes a missing road, or breaks a window, a shift or a capacity. It may skip any stop.
absl::StatusOr<FleetSchedule> EvaluateFleet(const Problem& problem, const FleetOrders& orders);

}  // namespace zoneroute
