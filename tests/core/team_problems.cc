#include "tests/core/team_problems.h"

#include <string>

#include "core/model/team_schedule.h"

namespace zoneroute {
namespace {

Vehicle RandomVehicle(int locations, bool loads, Random& random) {
  Vehicle vehicle{.start_location = random.Below(locations),
                  .departure_seconds = random.Chance(0.5) ? 0.0 : random.Below(40),
                  .shift_seconds = 1.0 * random.Between(20, 160)};
  if (random.Chance(0.4)) {
    vehicle.end_location = random.Below(locations);
  } else {
    vehicle.open_end = random.Chance(0.3);
  }
  if (loads) vehicle.capacity = random.Between(0, 20);
  return vehicle;
}

}  // namespace

TeamProblem RandomTeam(int stop_count, int vehicle_count, Vehicles vehicles, Random& random) {
  const int locations = stop_count + 2;
  const double missing = random.Chance(0.3) ? random.Uniform(0, 0.6) : 0;
  const double windows = random.Chance(0.5) ? random.Unit() : 0;
  const bool loads = random.Chance(0.3);
  const int longest_service = random.Chance(0.5) ? 10 : 0;
  TeamSpec spec{.travel_times = {.size = locations}};
  for (int cell = 0; cell < locations * locations; ++cell) {
    spec.travel_times.seconds.push_back(random.Chance(missing) ? kInfinity : random.Below(60));
  }
  for (int index = 0; index < stop_count; ++index) {
    Stop& stop = spec.stops.emplace_back(
        Stop{.id = std::to_string(100 + index),
             .location = random.Chance(0.1) ? random.Below(locations) : index,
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
  return TeamProblem::Create(spec).value();
}

std::optional<Merit> MeritOf(const TeamProblem& problem, const TeamOrders& orders) {
  const absl::StatusOr<TeamSchedule> team = EvaluateTeam(problem, orders);
  if (!team.ok()) return std::nullopt;
  double busy = team->travel_seconds;
  for (const VehicleSchedule& own : team->vehicles) busy += own.schedule.service_seconds;
  return Merit(team->prize, -busy);
}

bool FitsSomewhere(const TeamProblem& problem, TeamOrders orders, int stop) {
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
