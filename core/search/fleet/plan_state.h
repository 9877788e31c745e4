#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/search/fleet/detours.h"
#include "core/search/fleet/tour.h"

namespace zoneroute {

// A fleet's plan as the search changes it: a tour for each vehicle, and who serves which stop. It
// notes what has changed, so that repair and undo take time in proportion to that.
class PlanState {
 public:
  static constexpr VehicleIndex kNobody{-1};

  struct Assignment {
    Tour tour;
    DetourRow detours;  // Empty once a change has made it worthless.
    // The tails of the arcs that are new since the moves last ran. Some may have left the tour.
    std::vector<Node> fresh;
  };

  // `orders` may be shorter than the fleet. `pricing` must outlive the plan.
  PlanState(const FleetPricing& pricing, const FleetOrders& orders);

  int vehicle_count() const { return Size(assignments_); }
  const Tour& tour(VehicleIndex vehicle) const { return assignments_[vehicle].tour; }
  const std::vector<VehicleIndex>& vehicles() const {
    return assignments_.front().tour.instance().vehicles();
  }
  VehicleIndex vehicle_of(Node stop) const { return VehicleIndex{vehicle_of_[stop]}; }
  bool serves(Node stop) const { return vehicle_of(stop) != kNobody; }
  // For changes that keep the vehicle's set of stops. Those to its tour need a call of Touch.
  Assignment& assignment(VehicleIndex vehicle) { return assignments_[vehicle]; }

  PlanValue value() const;
  FleetSolution ToSolution() const;

  // The vehicles that have changed since the last Match.
  const std::vector<VehicleIndex>& touched() const { return touched_; }
  void Touch(VehicleIndex vehicle);
  void ForgetChanges() { touched_.clear(); }

  // Puts `stops`, which nobody else may serve, in place of the `count` stops after `cut`.
  void Splice(VehicleIndex vehicle, int cut, int count, std::span<const Node> stops);
  // Likewise for one stop more, but leaves it to the caller to update the vehicle's detours.
  void Insert(VehicleIndex vehicle, int cut, Node stop);
  void Remove(Node stop) {
    Splice(vehicle_of(stop), tour(vehicle_of(stop)).position(stop) - 1, 1, {});
  }
  // Gives a vehicle these stops and no others. It takes them from whoever has them, and drops
  // repeats.
  void Assign(VehicleIndex vehicle, std::span<const Node> stops);

  // Becomes equal to `other`, from which it differs only in what either has touched.
  void Match(PlanState& other);

 private:
  void SpliceTour(VehicleIndex vehicle, int cut, int count, std::span<const Node> stops);

  std::vector<Assignment> assignments_;
  std::vector<int16_t> vehicle_of_;
  std::vector<VehicleIndex> touched_;
};

}  // namespace zoneroute
