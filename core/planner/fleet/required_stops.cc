#include "core/planner/fleet/required_stops.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// An error must stay short enough for gRPC's trailers.
constexpr size_t kMostBytesOfList = 700;

std::string List(const StopOrder& stops, const auto& describe) {
  std::string list = describe(stops.front());
  for (int index = 1; index < Size(stops); ++index) {
    if (list.size() > kMostBytesOfList) return StrCat(list, "; and ", Size(stops) - index, " more");
    absl::StrAppend(&list, "; ", describe(stops[index]));
  }
  return list;
}

// The first of a stop's own needs that no vehicle meets.
std::string WhyNoVehicleFits(const Problem& problem, StopIndex index) {
  const Stop& stop = problem.stop(index);
  std::vector<VehicleIndex> able = problem.AllVehicles();
  std::erase_if(able, [&](VehicleIndex own) { return !problem.affinity(index).Allows(own); });
  const std::string of_its = Size(able) < problem.vehicle_count() ? " of its vehicle_ids" : "";
  double capacity = 0;
  for (const VehicleIndex own : able) capacity = std::max(capacity, problem.capacity(own));
  const size_t too_small =
      std::erase_if(able, [&](VehicleIndex own) { return !problem.Carries(own, stop.load); });
  if (able.empty())
    return StrCat("its load is ", stop.load, " and the greatest capacity", of_its, " is ",
                  capacity);
  const std::string vehicle_that =
      StrCat("vehicle", of_its, too_small > 0 ? " that can carry it" : "");
  const auto any = [&](auto is_so) {
    return std::ranges::any_of(able, [&](VehicleIndex own) { return is_so(problem.shift(own)); });
  };
  const auto arrives_in_time = [&](const Shift& shift) {
    return problem.travel_times().Leg(shift.start_location, stop.location) <=
           shift.WindowOf(stop).latest_seconds;
  };
  if (!any(arrives_in_time))
    return StrCat("its window closes before any ", vehicle_that, " can get there");
  if (!any([&](const Shift& shift) {
        return shift.WindowOf(stop).earliest_seconds <= shift.LatestEnd();
      })) {
    return StrCat("its window opens after every ", vehicle_that, " must be back");
  }
  return StrCat("no ", vehicle_that, " has time to get there, serve it in its window and get back");
}

// Empty unless the sums alone rule out a plan.
std::string WhyTooMuchInAll(const Problem& problem) {
  double load = 0;
  double service = 0;
  for (const Stop& stop : problem.stops()) {
    load += stop.required ? stop.load : 0;
    service += stop.required ? stop.service_seconds : 0;
  }
  double capacity = 0;
  double time = 0;
  for (const VehicleIndex vehicle : problem.AllVehicles()) {
    capacity += problem.capacity(vehicle);
    time += std::clamp(problem.shift(vehicle).deadline, 0.0, problem.shift(vehicle).length);
  }
  constexpr double kSurely = 1 + 10 * kRelativeTolerance;
  if (load > kSurely * capacity)
    return StrCat("their loads add up to ", load, " and the capacities to only ", capacity);
  if (service > kSurely * time)
    return StrCat("their service takes ", service, " s and the shifts add up to only ", time, " s");
  return "";
}

std::string WhyLeftOut(const Problem& problem, const FleetSchedule& plan, const Stop& stop) {
  const bool has_room = std::ranges::any_of(problem.AllVehicles(), [&](VehicleIndex vehicle) {
    return problem.Carries(vehicle, plan.vehicles[vehicle].load + stop.load);
  });
  if (!has_room) return StrCat("no vehicle has room left for its load of ", stop.load);
  const bool has_window =
      stop.window.earliest_seconds > -kInfinity || stop.window.latest_seconds < kInfinity;
  return StrCat("no vehicle", stop.load > 0 ? " with room" : "", " has time left for it",
                has_window ? " in its window" : "");
}

}  // namespace

absl::Status CheckRequiredCanBeServed(const Problem& problem,
                                      std::span<const Servability> servability) {
  // A stop that a vehicle has already may be late.
  std::vector<bool> is_taken(problem.stop_count());
  for (const VehicleIndex vehicle : problem.AllVehicles()) {
    for (const StopIndex stop : problem.locked_stops(vehicle)) is_taken[stop] = true;
    for (const StopIndex stop : problem.current_stops(vehicle)) is_taken[stop] = true;
  }
  StopOrder hopeless = problem.AllStops();
  std::erase_if(hopeless, [&](StopIndex stop) {
    return !problem.stop(stop).required || is_taken[stop] ||
           servability[stop].obstacle == Obstacle::kNone;
  });
  if (hopeless.empty()) return absl::OkStatus();
  const auto describe = [&](StopIndex index) {
    const Stop& stop = problem.stop(index);
    return servability[index].obstacle == Obstacle::kUnreachable
               ? StrCat(NameOf(stop), " is unreachable")
               : StrCat(NameOf(stop), " fits in no shift, since ",
                        WhyNoVehicleFits(problem, index));
  };
  return absl::FailedPreconditionError("no plan can serve every required stop: " +
                                       List(hopeless, describe));
}

absl::Status CheckRoadsFromLocks(const Problem& problem, const FleetOrders& orders) {
  for (int place = 0; place < problem.vehicle_count(); ++place) {
    const VehicleIndex vehicle = problem.vehicles_as_listed()[place];
    if (problem.locked_stops(vehicle).empty()) continue;
    ZR_RETURN_IF_ERROR(WithContext(StrCat("vehicles[", place, "] cannot keep its locked stops"),
                                   EvaluateSchedule(problem, vehicle, orders[vehicle]).status()));
  }
  return absl::OkStatus();
}

absl::Status CheckRequiredAreServed(const Problem& problem, const FleetSchedule& plan,
                                    bool ended_by_clock) {
  StopOrder missing = plan.skipped;
  std::erase_if(missing, [&](StopIndex stop) { return !problem.stop(stop).required; });
  if (missing.empty()) return absl::OkStatus();
  const std::string proof = WhyTooMuchInAll(problem);
  const std::string verdict = proof.empty()
                                  ? StrCat("found no plan that serves every required stop",
                                           ended_by_clock ? " within the time limit" : "")
                                  : StrCat("no plan can serve every required stop, since ", proof);
  const auto describe = [&](StopIndex stop) {
    return StrCat(NameOf(problem.stop(stop)), ", since ",
                  WhyLeftOut(problem, plan, problem.stop(stop)));
  };
  return absl::FailedPreconditionError(
      StrCat(verdict, "; the best leaves out ", List(missing, describe)));
}

}  // namespace zoneroute
