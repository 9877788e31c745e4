#include "core/training/data/remainder.h"

#include <span>
#include <utility>

namespace zoneroute {
namespace {

// The spec has some of the route's stops, in the order driven.
DrivenRoute PartOf(const DrivenRoute& route, ProblemSpec spec) {
  std::vector<std::string> ids;
  ids.reserve(spec.stops.size());
  for (const Stop& stop : spec.stops) ids.push_back(stop.id);
  Problem problem = Problem::Create(std::move(spec)).value();  // Part of a valid one.
  Violations none;
  StopOrder order = problem.ResolveOrder(ids, "", none);
  return {route.id, route.day, route.weight, std::move(problem), std::move(order)};
}

}  // namespace

DrivenRoute RemainderOf(const DrivenRoute& route, int served, RemainderStyle style) {
  const Problem& whole = route.problem;
  ProblemSpec spec = whole.spec();
  Vehicle& vehicle = spec.vehicles.front();
  vehicle.open_end = style.open_end;
  vehicle.end_location = style.open_end ? std::nullopt : whole.end_location();
  spec.stops.clear();
  if (served > 0) {
    const Stop& last = whole.stop(route.order[served - 1]);
    vehicle.start_location = last.location;
    if (style.lock_last_stop) {
      spec.stops.push_back(last);
      vehicle.locked_stop_ids = {last.id};
    }
  }
  for (const StopIndex stop : std::span(route.order).subspan(served))
    spec.stops.push_back(whole.stop(stop));
  return PartOf(route, std::move(spec));
}

DrivenRoute BeginningOf(const DrivenRoute& route, int served) {
  ProblemSpec spec = route.problem.spec();
  spec.stops.clear();
  for (const StopIndex stop : std::span(route.order).first(served))
    spec.stops.push_back(route.problem.stop(stop));
  return PartOf(route, std::move(spec));
}

}  // namespace zoneroute
