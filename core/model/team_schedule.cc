#include "core/model/team_schedule.h"

#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"

namespace zoneroute {
namespace {

absl::StatusOr<VehicleSchedule> EvaluateVehicle(const TeamProblem& problem, int vehicle,
                                                const StopOrder& order) {
  const Shift& shift = problem.shift(vehicle);
  VehicleSchedule result{.schedule = {.end_seconds = shift.departure_seconds}};
  if (order.empty()) return result;
  ZR_ASSIGN_OR_RETURN(result.schedule,
                      EvaluateSchedule(problem.stops(), problem.travel_times(), shift, order));
  for (const int stop : order) {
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

absl::StatusOr<TeamSchedule> EvaluateTeam(const TeamProblem& problem, const TeamOrders& orders) {
  TeamSchedule team{.skipped = Sequence(problem.stop_count())};
  constexpr int kServed = -1;
  for (int vehicle = 0; vehicle < problem.vehicle_count(); ++vehicle) {
    for (const int stop : orders[vehicle]) {
      if (std::exchange(team.skipped[stop], kServed) == kServed) {
        return absl::FailedPreconditionError(NameOf(problem.stop(stop)) + " is served twice");
      }
    }
    ZR_ASSIGN_OR_RETURN(VehicleSchedule own, EvaluateVehicle(problem, vehicle, orders[vehicle]));
    team.prize += own.prize;
    team.travel_seconds += own.schedule.travel_seconds;
    team.vehicles.push_back(std::move(own));
  }
  std::erase(team.skipped, kServed);
  return team;
}

}  // namespace zoneroute
