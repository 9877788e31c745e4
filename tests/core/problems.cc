#include "tests/core/problems.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/model/feasibility/reachability.h"

namespace zoneroute {
namespace {

ProblemSpec RandomSpec(int stop_count, Random& random, Difficulties difficulties) {
  const int size = stop_count + 2;
  const double missing = difficulties.missing_roads && random.Chance(0.3) ? 0.25 : 0;
  const double windowed = difficulties.windows && random.Chance(0.8) ? random.Unit() : 0;
  const double shared = random.Chance(0.4) ? 0.3 : 0;
  const int zone_count = random.Between(1, 4);
  const int span = 60 * stop_count + 1;

  ProblemSpec spec{.travel_times = {.size = size}, .vehicles = {{.departure_seconds = 1000}}};
  Vehicle& vehicle = spec.vehicles.front();
  for (int cell = 0; cell < size * size; ++cell) {
    spec.travel_times.seconds.push_back(random.Chance(missing) ? kInfinity : random.Below(100));
  }
  for (int index = 0; index < stop_count; ++index) {
    Stop stop{.id = absl::StrCat("s", index),
              .location = Location{random.Chance(shared) ? random.Below(size) : index + 1},
              .zone_id = absl::StrCat("z", random.Below(zone_count)),
              .service_seconds = static_cast<double>(random.Below(20))};
    if (random.Chance(windowed)) {
      const double opens = vehicle.departure_seconds + random.Below(span) - 30;
      if (random.Chance(0.8)) stop.window.earliest_seconds = opens;
      if (random.Chance(0.9)) stop.window.latest_seconds = opens + random.Below(200);
    }
    if (random.Chance(0.08)) vehicle.locked_stop_ids.push_back(stop.id);
    spec.stops.push_back(std::move(stop));
  }
  random.Shuffle(vehicle.locked_stop_ids);
  vehicle.open_end = random.Chance(0.25);
  if (!vehicle.open_end && random.Chance(0.4)) vehicle.end_location = Location{size - 1};
  if (random.Chance(windowed / 2)) vehicle.latest_end_seconds = vehicle.departure_seconds + span;
  if (random.Chance(windowed / 2)) vehicle.latest_departure_seconds = 1000 + random.Below(span);
  if (random.Chance(windowed / 2)) vehicle.shift_seconds = random.Between(span / 2, span);
  spec.ignore_waiting = random.Chance(0.25);
  return spec;
}

}  // namespace

ProblemSpec SpecOf(const std::vector<std::vector<double>>& rows) {
  ProblemSpec spec{.travel_times = {.size = Size(rows)}, .vehicles = {Vehicle()}};
  for (const std::vector<double>& row : rows) {
    spec.travel_times.seconds.insert(spec.travel_times.seconds.end(), row.begin(), row.end());
  }
  for (int location = 1; location < Size(rows); ++location) {
    spec.stops.push_back(
        {.id = {static_cast<char>('a' + location - 1)}, .location = Location{location}});
  }
  return spec;
}

StopOrder Stops(std::initializer_list<int> indices) {
  StopOrder stops;
  for (const int index : indices) stops.push_back(StopIndex{index});
  return stops;
}

Problem Validated(ProblemSpec spec) { return Problem::Create(std::move(spec)).value(); }

Problem RandomProblem(int stop_count, Random& random, Difficulties difficulties) {
  while (true) {
    Problem problem = Validated(RandomSpec(stop_count, random, difficulties));
    if (CheckReachability(problem).ok()) return problem;
  }
}

StopOrder RandomOrder(const Problem& problem, Random& random) {
  StopOrder rest = problem.free_stops();
  random.Shuffle(rest);
  StopOrder order = problem.locked_stops();
  order.insert(order.end(), rest.begin(), rest.end());
  return order;
}

}  // namespace zoneroute
