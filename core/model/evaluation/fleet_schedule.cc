#include "core/model/evaluation/fleet_schedule.h"

#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"

namespace zoneroute {
namespace {

absl::StatusOr<VehicleSchedule> EvaluateVehicle(const Problem& problem, VehicleIndex vehicle,
                                                const StopOrder& order) {
  const double departure = problem.shift(vehicle).departure_seconds;
  VehicleSchedule result{.schedule = {.departure_seconds = departure, .end_seconds = departure}};
  if (order.empty()) return result;
  ZR_ASSIGN_OR_RETURN(result.schedule, EvaluateSchedule(problem, vehicle, order));
  for (const StopIndex stop : order) {
    result.prize += problem.stop(stop).prize;
    result.load += problem.stop(stop).load;
  }
  const bool late = result.schedule.late_seconds > 0;
  if (late || !problem.Carries(vehicle, result.load)) {
    return absl::FailedPreconditionError(
        absl::StrCat("vehicles[", vehicle, "] is ", late ? "late" : "overloaded"));
  }
  return result;
}

}  // namespace

absl::StatusOr<FleetSchedule> EvaluateFleet(const Problem& problem, const FleetOrders& orders) {
  FleetSchedule fleet{.skipped = problem.AllStops()};
  constexpr StopIndex kServed{-1};
  for (const VehicleIndex vehicle : problem.AllVehicles()) {
    for (const StopIndex stop : orders[vehicle]) {
      if (std::exchange(fleet.skipped[stop], kServed) == kServed) {
        return absl::FailedPreconditionError(NameOf(problem.stop(stop)) + " is served twice");
      }
    }
    ZR_ASSIGN_OR_RETURN(VehicleSchedule own, EvaluateVehicle(problem, vehicle, orders[vehicle]));
    fleet.prize += own.prize;
    fleet.travel_seconds += own.schedule.travel_seconds;
    fleet.vehicles.push_back(std::move(own));
  }
  std::erase(fleet.skipped, kServed);
  return fleet;
}

}  // namespace zoneroute
