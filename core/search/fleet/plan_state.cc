#include "core/search/fleet/plan_state.h"

#include <algorithm>

namespace zoneroute {

PlanState::PlanState(const FleetPricing& pricing, const FleetOrders& orders)
    : vehicle_of_(pricing.instance().stop_count(), kNobody) {
  for (const VehicleIndex vehicle : pricing.instance().vehicles()) {
    assignments_.push_back({Tour(pricing, vehicle, {})});
    if (vehicle < Size(orders))
      Assign(vehicle, std::vector<Node>(orders[vehicle].begin(), orders[vehicle].end()));
  }
}

PlanValue PlanState::value() const {
  PlanValue sum;
  for (const Assignment& assignment : assignments_) sum = sum + ValueOf(assignment.tour);
  return sum;
}

FleetSolution PlanState::ToSolution() const {
  FleetSolution solution{.value = value()};
  for (const Assignment& assignment : assignments_)
    solution.orders.push_back(ToStops(assignment.tour.stops()));
  return solution;
}

void PlanState::Touch(VehicleIndex vehicle) {
  if (std::ranges::find(touched_, vehicle) == touched_.end()) touched_.push_back(vehicle);
}

void PlanState::SpliceTour(VehicleIndex vehicle, int cut, int count, std::span<const Node> stops) {
  Assignment& assignment = assignments_[vehicle];
  for (const Node stop : assignment.tour.stops().subspan(cut, count)) vehicle_of_[stop] = kNobody;
  for (const Node stop : stops) vehicle_of_[stop] = static_cast<int16_t>(vehicle);
  assignment.tour.Splice(cut, count, stops);
  assignment.fresh.push_back(assignment.tour.at(cut));
  if (!stops.empty()) assignment.fresh.push_back(stops.back());
  Touch(vehicle);
}

void PlanState::Splice(VehicleIndex vehicle, int cut, int count, std::span<const Node> stops) {
  SpliceTour(vehicle, cut, count, stops);
  assignments_[vehicle].detours.clear();
}

void PlanState::Insert(VehicleIndex vehicle, int cut, Node stop) {
  SpliceTour(vehicle, cut, 0, {&stop, 1});
}

void PlanState::Assign(VehicleIndex vehicle, std::span<const Node> stops) {
  Splice(vehicle, 0, tour(vehicle).stop_count(), {});
  for (const Node& stop : stops) {
    if (vehicle_of(stop) == vehicle) continue;
    if (vehicle_of(stop) != kNobody) Remove(stop);
    Splice(vehicle, tour(vehicle).stop_count(), 0, {&stop, 1});
  }
}

void PlanState::Match(PlanState& other) {
  for (std::vector<VehicleIndex>* vehicles : {&touched_, &other.touched_}) {
    for (const VehicleIndex vehicle : *vehicles)
      assignments_[vehicle] = other.assignments_[vehicle];
    vehicles->clear();
  }
  vehicle_of_ = other.vehicle_of_;
}

}  // namespace zoneroute
