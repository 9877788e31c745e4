#include "tests/core/problems.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/model/reachability.h"

namespace zoneroute {
namespace {

RouteSpec RandomSpec(int stop_count, Random& random, Difficulties difficulties) {
  const int size = stop_count + 2;
  const double missing = difficulties.missing_roads && random.Chance(0.3) ? 0.25 : 0;
  const double windowed = difficulties.windows && random.Chance(0.8) ? random.Unit() : 0;
  const double shared = random.Chance(0.4) ? 0.3 : 0;
  const int zone_count = random.Between(1, 4);
  const int span = 60 * stop_count + 1;

  RouteSpec spec{.travel_times = {.size = size}, .departure_seconds = 1000};
  for (int cell = 0; cell < size * size; ++cell) {
    spec.travel_times.seconds.push_back(random.Chance(missing) ? kInfinity : random.Below(100));
  }
  for (int index = 0; index < stop_count; ++index) {
    Stop stop{.id = absl::StrCat("s", index),
              .location = random.Chance(shared) ? random.Below(size) : index + 1,
              .zone_id = absl::StrCat("z", random.Below(zone_count)),
              .service_seconds = static_cast<double>(random.Below(20))};
    if (random.Chance(windowed)) {
      const double opens = spec.departure_seconds + random.Below(span) - 30;
      if (random.Chance(0.8)) stop.window.earliest_seconds = opens;
      if (random.Chance(0.9)) stop.window.latest_seconds = opens + random.Below(200);
    }
    if (random.Chance(0.08)) spec.locked_stop_ids.push_back(stop.id);
    spec.stops.push_back(std::move(stop));
  }
  random.Shuffle(spec.locked_stop_ids);
  spec.open_end = random.Chance(0.25);
  if (!spec.open_end && random.Chance(0.4)) spec.end_location = size - 1;
  if (random.Chance(windowed / 2)) spec.latest_end_seconds = spec.departure_seconds + span;
  return spec;
}

}  // namespace

RouteSpec SpecOf(const std::vector<std::vector<double>>& rows) {
  RouteSpec spec{.travel_times = {.size = Size(rows)}};
  for (const std::vector<double>& row : rows) {
    spec.travel_times.seconds.insert(spec.travel_times.seconds.end(), row.begin(), row.end());
  }
  for (int location = 1; location < Size(rows); ++location) {
    spec.stops.push_back({.id = {static_cast<char>('a' + location - 1)}, .location = location});
  }
  return spec;
}

RouteProblem Validated(RouteSpec spec) { return RouteProblem::Create(std::move(spec)).value(); }

RouteProblem RandomProblem(int stop_count, Random& random, Difficulties difficulties) {
  while (true) {
    RouteProblem problem = Validated(RandomSpec(stop_count, random, difficulties));
    if (CheckReachability(problem).ok()) return problem;
  }
}

StopOrder RandomOrder(const RouteProblem& problem, Random& random) {
  StopOrder rest = problem.free_stops();
  random.Shuffle(rest);
  StopOrder order = problem.locked_stops();
  order.insert(order.end(), rest.begin(), rest.end());
  return order;
}

}  // namespace zoneroute
