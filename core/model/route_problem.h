#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/ranges.h"
#include "core/model/route_spec.h"
#include "core/model/shift.h"
#include "core/model/violations.h"
#include "core/model/zoning.h"

namespace zoneroute {

// A validated, immutable routing problem. Its stops are sorted by id, so nothing that is computed
// from it depends on the order in which the caller listed them. Copies share the spec,
// and so cost O(stops).
class RouteProblem {
 public:
  // INVALID_ARGUMENT if `violations` holds anything once the spec's own faults are added to it.
  static absl::StatusOr<RouteProblem> Create(RouteSpec spec, Violations& violations);
  static absl::StatusOr<RouteProblem> Create(RouteSpec spec);

  // The spec, with its stops in canonical order.
  const RouteSpec& spec() const { return *spec_; }
  const std::vector<Stop>& stops() const { return spec_->stops; }
  const Stop& stop(int index) const { return spec_->stops[index]; }
  int stop_count() const { return Size(spec_->stops); }
  const TravelMatrix& travel_times() const { return spec_->travel_times; }
  const Zoning& zoning() const { return zoning_; }
  // The same problem with other zones, or none.
  RouteProblem WithZoning(Zoning zoning) const;
  // Folded, as FoldId does it.
  const std::string& depot_id() const { return depot_id_; }

  // Of the whole matrix's legs that have a road, closed or not.
  double longest_leg() const { return longest_leg_; }
  // A leg that takes this long is closed, as closed_roads.h explains. kInfinity if none is.
  double closed_road_mark() const { return closed_road_mark_; }
  // The leg, or kInfinity if it is closed.
  double OpenLeg(int from, int to) const {
    const double leg = travel_times().Leg(from, to);
    return leg < closed_road_mark_ ? leg : kInfinity;
  }
  // Whether no leg is closed or missing. Reads the whole matrix.
  bool AreAllRoadsOpen() const;

  const StopOrder& locked_stops() const { return locked_stops_; }
  // The stops that are not locked, ascending.
  const std::vector<int>& free_stops() const { return free_stops_; }

  const Shift& shift() const { return shift_; }
  int start_location() const { return shift_.start_location; }
  // Where the vehicle is once the locked stops are done.
  int origin_location() const;
  // Absent for an open end.
  std::optional<int> end_location() const { return shift_.end_location; }
  double SecondsToEnd(int location) const { return shift_.SecondsToEnd(travel_times(), location); }

  // Windows as durations since departure. The end's bounds the arrival there.
  TimeWindow WindowOf(int index) const { return shift_.WindowOf(stop(index)); }
  TimeWindow EndWindow() const { return {.latest_seconds = shift_.limit_seconds}; }

  std::optional<int> FindStop(std::string_view id) const;

  // Whether a whole route begins with the locked stops, in their order.
  bool KeepsLocks(std::span<const int> order) const;

  // The order that `ids` spells. Unless it names each stop exactly once, adds violations of
  // `field`.
  StopOrder ResolveOrder(std::span<const std::string> ids, std::string_view field,
                         Violations& violations) const;

 private:
  explicit RouteProblem(RouteSpec spec);

  std::shared_ptr<const RouteSpec> spec_;
  Shift shift_;
  std::string depot_id_;
  Zoning zoning_;
  StopOrder locked_stops_;
  std::vector<int> free_stops_;
  double longest_leg_ = 0;
  double closed_road_mark_ = kInfinity;
};

// Ascending, for each of the problem's zones, which it must have.
inline std::vector<StopOrder> FreeStopsByZone(const RouteProblem& problem) {
  return StopsByZone(problem.free_stops(), problem.zoning());
}

// ZoneOrderOf for the part of a whole route that is not locked.
inline ZoneOrder FreeZoneOrderOf(const RouteProblem& problem, std::span<const int> order) {
  return ZoneOrderOf(order.last(problem.free_stops().size()), problem.zoning());
}

}  // namespace zoneroute
