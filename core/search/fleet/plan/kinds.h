#pragma once

#include <algorithm>
#include <vector>

#include "core/search/fleet/plan/plan_state.h"

namespace zoneroute {

// The fleet in groups of vehicles that no plan can tell apart.
class VehicleKinds {
 public:
  explicit VehicleKinds(const Instance& instance) {
    for (const VehicleIndex vehicle : instance.vehicles()) {
      const auto known = std::ranges::find(members_, instance.vehicle(vehicle), [&](auto& kind) {
        return instance.vehicle(kind.front());
      });
      kind_of_.push_back(static_cast<int>(known - members_.begin()));
      (known == members_.end() ? members_.emplace_back() : *known).push_back(vehicle);
    }
    last_idle_.resize(members_.size());
  }

  int count() const { return Size(members_); }
  int kind_of(VehicleIndex vehicle) const { return kind_of_[vehicle]; }
  // Ascending.
  const std::vector<VehicleIndex>& members(int kind) const { return members_[kind]; }

  // An idle vehicle of a kind, or nobody. It looks first where it last found one.
  VehicleIndex Idle(int kind, const PlanState& plan) {
    const std::vector<VehicleIndex>& own = members_[kind];
    int& place = last_idle_[kind];
    for (int left = Size(own); left > 0; --left, place = place + 1 < Size(own) ? place + 1 : 0) {
      if (plan.is_idle(own[place])) return own[place];
    }
    return PlanState::kNobody;
  }

 private:
  std::vector<std::vector<VehicleIndex>> members_;
  std::vector<int> kind_of_;
  std::vector<int> last_idle_;
};

}  // namespace zoneroute
