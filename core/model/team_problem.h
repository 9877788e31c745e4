#pragma once

#include <vector>

#include "absl/status/statusor.h"

#include "core/base/ranges.h"
#include "core/model/shift.h"
#include "core/model/team_spec.h"
#include "core/model/violations.h"

namespace zoneroute {

// The stops of each vehicle, in the order of the vehicles. An unused one has none.
using TeamOrders = std::vector<StopOrder>;

// A validated, immutable team orienteering problem, with at least one vehicle. Its stops are sorted
// by id, so nothing that is computed from it depends on the order in which the caller listed them.
class TeamProblem {
 public:
  // INVALID_ARGUMENT if `violations` holds anything once the spec's own faults are added to it.
  static absl::StatusOr<TeamProblem> Create(TeamSpec spec, Violations& violations);
  static absl::StatusOr<TeamProblem> Create(TeamSpec spec);

  // The spec, with its stops in canonical order.
  const TeamSpec& spec() const { return spec_; }
  const std::vector<Stop>& stops() const { return spec_.stops; }
  const Stop& stop(int index) const { return spec_.stops[index]; }
  int stop_count() const { return Size(spec_.stops); }
  const TravelMatrix& travel_times() const { return spec_.travel_times; }

  int vehicle_count() const { return Size(shifts_); }
  const std::vector<Shift>& shifts() const { return shifts_; }
  const Shift& shift(int vehicle) const { return shifts_[vehicle]; }
  double capacity(int vehicle) const { return spec_.vehicles[vehicle].capacity; }
  // Of the vehicles that have one, or 0.
  double GreatestCapacity() const;
  bool Carries(int vehicle, double load) const {
    return load <= capacity(vehicle) * (1 + kRelativeTolerance);
  }

 private:
  explicit TeamProblem(TeamSpec spec);

  TeamSpec spec_;
  std::vector<Shift> shifts_;
};

}  // namespace zoneroute
