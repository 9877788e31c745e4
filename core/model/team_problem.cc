#include "core/model/team_problem.h"

#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "core/model/validation.h"

namespace zoneroute {

absl::StatusOr<TeamProblem> TeamProblem::Create(TeamSpec spec, Violations& violations) {
  Validate(spec, violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  return TeamProblem(std::move(spec));
}

absl::StatusOr<TeamProblem> TeamProblem::Create(TeamSpec spec) {
  Violations violations;
  return Create(std::move(spec), violations);
}

TeamProblem::TeamProblem(TeamSpec spec) : spec_(std::move(spec)) {
  std::ranges::sort(spec_.stops, {}, &Stop::id);
  for (const Vehicle& vehicle : spec_.vehicles) {
    shifts_.push_back({vehicle.start_location,
                       ResolveEnd(vehicle.start_location, vehicle.end_location, vehicle.open_end),
                       vehicle.departure_seconds, vehicle.shift_seconds});
  }
}

double TeamProblem::GreatestCapacity() const {
  double greatest = 0;
  for (const Vehicle& vehicle : spec_.vehicles) {
    if (vehicle.capacity != kInfinity) greatest = std::max(greatest, vehicle.capacity);
  }
  return greatest;
}

}  // namespace zoneroute
