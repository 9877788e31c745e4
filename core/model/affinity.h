#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/model/problem_spec.h"

namespace zoneroute {

// What ties one stop of a fleet to some vehicles, or to some other stops.
struct Affinity {
  // On any vehicle but these, the stop counts as so much more working time. It takes no longer.
  struct Favour {
    std::vector<VehicleIndex> vehicles;  // Ascending.
    double seconds = 0;
  };

  bool Allows(VehicleIndex vehicle) const {
    return !allowed || std::ranges::binary_search(*allowed, vehicle);
  }
  bool is_pinned() const { return allowed && allowed->size() == 1; }
  bool is_excluded() const { return allowed && allowed->empty(); }

  std::optional<std::vector<VehicleIndex>> allowed;  // Ascending. Absent: any vehicle.
  std::vector<Favour> favours;
  bool leads = false;  // No stop may come before it.

  // The search takes the drive to a stop of another group to be longer by this stop's toll. The
  // evaluator does not, so only a problem of estimates may have tolls.
  int group = 0;
  double toll_seconds = 0;
};

}  // namespace zoneroute
