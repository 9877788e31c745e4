#include "tests/core/team_problems.h"

#include <string>

#include "core/model/evaluation/fleet_schedule.h"

namespace zoneroute {
namespace {

Vehicle RandomVehicle(int locations, bool loads, Random& random) {
  Vehicle vehicle{.start_location = Location{random.Below(locations)},
                  .departure_seconds = random.Chance(0.5) ? 0.0 : random.Below(40),
                  .shift_seconds = 1.0 * random.Between(20, 160)};
  if (random.Chance(0.4)) {
    vehicle.end_location = Location{random.Below(locations)};
  } else {
    vehicle.open_end = random.Chance(0.3);
  }
  if (loads) vehicle.capacity = random.Between(0, 20);
  if (random.Chance(0.4))
    vehicle.latest_departure_seconds = vehicle.departure_seconds + random.Below(80);
  if (random.Chance(0.2))
    vehicle.latest_end_seconds = vehicle.departure_seconds + random.Between(20, 160);
  return vehicle;
}

// Visits the plans that add some of the stops from `next` on to `orders`.
// NOLINTNEXTLINE(misc-no-recursion)
void ExtendPlan(const Problem& problem, FleetOrders& orders, int next, const PlanVisitor& visit) {
  if (next == problem.stop_count()) {
    if (const std::optional<Merit> merit = MeritOf(problem, orders)) visit(orders, *merit);
    return;
  }
  ExtendPlan(problem, orders, next + 1, visit);
  for (StopOrder& order : orders) {
    for (int place = 0; place <= Size(order); ++place) {
      order.insert(order.begin() + place, StopIndex{next});
      ExtendPlan(problem, orders, next + 1, visit);
      order.erase(order.begin() + place);
    }
  }
}

}  // namespace

Problem RandomTeam(int stop_count, int vehicle_count, Vehicles vehicles, Random& random) {
  const int locations = stop_count + 2;
  const double missing = random.Chance(0.3) ? random.Uniform(0, 0.6) : 0;
  const double windows = random.Chance(0.5) ? random.Unit() : 0;
  const bool loads = random.Chance(0.3);
  const int longest_service = random.Chance(0.5) ? 10 : 0;
  ProblemSpec spec{.kind = ProblemKind::kFleet, .travel_times = {.size = locations}};
  for (int cell = 0; cell < locations * locations; ++cell) {
    spec.travel_times.seconds.push_back(random.Chance(missing) ? kInfinity : random.Below(60));
  }
  for (int index = 0; index < stop_count; ++index) {
    Stop& stop = spec.stops.emplace_back(
        Stop{.id = std::to_string(100 + index),
             .location = Location{random.Chance(0.1) ? random.Below(locations) : index},
             .service_seconds = 1.0 * random.Between(0, longest_service),
             .prize = 1.0 * random.Below(10),
             .load = 1.0 * random.Below(8)});
    if (!random.Chance(windows)) continue;
    stop.window.earliest_seconds = random.Between(-10, 100);
    stop.window.latest_seconds = stop.window.earliest_seconds + random.Below(50);
  }
  spec.vehicles.assign(vehicle_count, RandomVehicle(locations, loads, random));
  if (vehicles == Vehicles::kDifferent) {
    for (Vehicle& vehicle : spec.vehicles) vehicle = RandomVehicle(locations, loads, random);
  }
  spec.ignore_waiting = random.Chance(0.25);
  return Problem::Create(spec).value();
}

std::optional<Merit> MeritOf(const Problem& problem, const FleetOrders& orders) {
  const absl::StatusOr<FleetSchedule> team = EvaluateFleet(problem, orders);
  if (!team.ok()) return std::nullopt;
  double busy = team->travel_seconds;
  double working = 0;
  for (const VehicleIndex vehicle : problem.AllVehicles()) {
    const Schedule& own = team->vehicles[vehicle].schedule;
    busy += own.service_seconds;
    working += own.end_seconds - problem.shift(vehicle).departure_seconds;
  }
  return Merit(team->prize, problem.spec().ignore_waiting ? -busy : -working, -busy);
}

void ForEachFeasiblePlan(const Problem& problem, const PlanVisitor& visit) {
  FleetOrders orders(problem.vehicle_count());
  ExtendPlan(problem, orders, 0, visit);
}

bool FitsSomewhere(const Problem& problem, FleetOrders orders, StopIndex stop) {
  for (StopOrder& order : orders) {
    for (int place = 0; place <= Size(order); ++place) {
      order.insert(order.begin() + place, stop);
      if (MeritOf(problem, orders)) return true;
      order.erase(order.begin() + place);
    }
  }
  return false;
}

}  // namespace zoneroute
