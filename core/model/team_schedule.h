#pragma once

#include <vector>

#include "absl/status/statusor.h"

#include "core/model/schedule.h"
#include "core/model/team_problem.h"

namespace zoneroute {

// An unused vehicle stays where it is: it has no visits and no travel, and ends when it departs.
struct VehicleSchedule {
  Schedule schedule;
  double prize = 0;
  double load = 0;
};

struct TeamSchedule {
  std::vector<VehicleSchedule> vehicles;
  std::vector<int> skipped;  // Ascending.
  double prize = 0;
  double travel_seconds = 0;
};

// The times of a fleet's plan, and the last check on it. FAILED_PRECONDITION if it serves a stop
// twice, takes a missing road, or breaks a window, a shift or a capacity. It may skip any stop.
absl::StatusOr<TeamSchedule> EvaluateTeam(const TeamProblem& problem, const TeamOrders& orders);

}  // namespace zoneroute
