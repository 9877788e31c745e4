#include "core/search/instance.h"

#include <algorithm>

#include "core/model/schedule.h"

namespace zoneroute {
namespace {

constexpr int kStartSite = -1;
constexpr int kEndSite = -2;

// A window that closed before departure is moved to it. That lowers every route's lateness alike.
NodeTimes ToNodeTimes(const RouteProblem& problem, double service, const TimeWindow& window,
                      const TimeScale& scale) {
  // Half the evaluator's tolerance, so that rounding cannot make it see lateness that we did not.
  const double tolerated =
      window.latest_seconds + problem.shift().ToleranceAt(window.latest_seconds) / 2;
  return {.service = scale.ToTicks(service),
          .earliest = scale.ToBoundedTicks(window.earliest_seconds),
          .latest = scale.ToBoundedTicks(window.latest_seconds),
          .tolerated = scale.ToBoundedTicks(tolerated)};
}

// Whether the stops at the origin's location belong with it: after a locked stop there, or when a
// vehicle in mid-shift stands at their door and could serve them without waiting.
bool FinishesOriginFirst(const RouteProblem& problem) {
  if (!problem.locked_stops().empty()) return true;
  const int here = problem.start_location();
  return problem.end_location() != here &&
         std::ranges::none_of(problem.free_stops(), [&](int stop) {
           return problem.stop(stop).location == here &&
                  problem.WindowOf(stop).earliest_seconds > 0;
         });
}

}  // namespace

Instance::Instance(const RouteProblem& problem, const TimeScale& scale, const ZoneRule& rule)
    : problem_(problem),
      matrix_(problem.travel_times()),
      scale_(scale),
      ordered_(rule.kind == ZoneRule::Kind::kFollow),
      both_ways_(rule.legs == ZoneRule::Legs::kBothWays) {
  const int origin = problem.origin_location();
  places_.push_back({origin, FinishesOriginFirst(problem) ? origin : kStartSite});
  times_.push_back({.service = scale.ToTicks(SecondsUntilFree(problem))});
  for (const int index : problem.free_stops()) {
    const Stop& stop = problem.stop(index);
    places_.push_back({stop.location, stop.location});
    times_.push_back(ToNodeTimes(problem, stop.service_seconds, problem.WindowOf(index), scale));
  }
  places_.push_back({problem.end_location().value_or(-1), kEndSite});
  times_.push_back(ToNodeTimes(problem, 0, problem.EndWindow(), scale));

  // Where nothing can be late, waiting changes no cost.
  has_windows_ =
      std::ranges::any_of(times_, [](const NodeTimes& own) { return own.tolerated < kHorizon; });
  const bool has_zones = rule.kind != ZoneRule::Kind::kIgnore && !problem.zoning().zones.empty();
  if (has_zones) AssignZones(rule);
  // Where travel alone counts, the time of a closed road is deterrent enough.
  if (has_zones || has_windows_) closed_from_ = problem.closed_road_mark();
  zone_order_binds_ = ordered_ && !has_windows_ && problem.AreAllRoadsOpen();
}

void Instance::AssignZones(const ZoneRule& rule) {
  const Zoning& zoning = problem_.zoning();
  const int zone_count = Size(zoning.zones);
  std::vector<int> rank = Sequence(zone_count, 1);
  for (int place = 0; place < Size(rule.order); ++place) rank[rule.order[place]] = place + 1;
  const auto rank_of = [&](int stop) { return rank[zoning.zone_of_stop[stop]]; };

  // Keeping a location together ranks above the zones, so its stops all take their first zone.
  std::vector<int> rank_at(matrix_.size, zone_count + 1);
  for (const int stop : problem_.free_stops()) {
    int& first = rank_at[problem_.stop(stop).location];
    first = std::min(first, rank_of(stop));
  }
  Place& origin = places_[kOrigin];
  if (!ordered_ && !problem_.locked_stops().empty())
    origin.zone = rank_of(problem_.locked_stops().back());
  if (origin.site != kStartSite) {
    int& rank_here = rank_at[origin.location];
    if (!ordered_ && origin.zone == 0 && rank_here <= zone_count) origin.zone = rank_here;
    rank_here = origin.zone;
  }
  for (Node node = 1; node < end(); ++node) places_[node].zone = rank_at[places_[node].location];
  places_[end()].zone = zone_count + 1;

  // That may have emptied some zones, and stepping over an empty one must cost nothing.
  std::vector<int> renumbered(zone_count + 2);
  for (const Place& place : places_) renumbered[place.zone] = 1;
  std::exclusive_scan(renumbered.begin(), renumbered.end(), renumbered.begin(), 0);
  for (Place& place : places_) place.zone = renumbered[place.zone];
}

StopOrder Instance::ToStopOrder(std::span<const Node> path) const {
  StopOrder order = problem_.locked_stops();
  for (const Node node : path.subspan(1, path.size() - 2)) {
    order.push_back(problem_.free_stops()[node - 1]);
  }
  return order;
}

std::vector<Node> Instance::ToPath(const StopOrder& order) const {
  const std::vector<int>& free = problem_.free_stops();
  std::vector<Node> path = {kOrigin};
  for (const int stop : std::span(order).last(free.size())) {
    path.push_back(1 + static_cast<Node>(std::ranges::lower_bound(free, stop) - free.begin()));
  }
  path.push_back(end());
  return path;
}

}  // namespace zoneroute
