#include "core/model/route_problem.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/model/closed_roads.h"
#include "core/model/validation.h"

namespace zoneroute {

absl::StatusOr<RouteProblem> RouteProblem::Create(RouteSpec spec, Violations& violations) {
  Validate(spec, violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  std::ranges::sort(spec.stops, {}, &Stop::id);
  return RouteProblem(std::move(spec));
}

absl::StatusOr<RouteProblem> RouteProblem::Create(RouteSpec spec) {
  Violations violations;
  return Create(std::move(spec), violations);
}

RouteProblem::RouteProblem(RouteSpec spec)
    : spec_(std::make_shared<const RouteSpec>(std::move(spec))),
      shift_{spec_->start_location,
             ResolveEnd(spec_->start_location, spec_->end_location, spec_->open_end),
             spec_->departure_seconds, spec_->latest_end_seconds - spec_->departure_seconds},
      depot_id_(FoldId(spec_->depot_id)),
      zoning_(AssignZones(spec_->stops, spec_->travel_times)),
      longest_leg_(spec_->travel_times.LongestLeg()) {
  for (const std::string& id : spec_->locked_stop_ids) {
    if (const std::optional<int> stop = FindStop(id)) locked_stops_.push_back(*stop);
  }
  free_stops_ = Sequence(stop_count());
  for (const int stop : locked_stops_) free_stops_[stop] = -1;
  std::erase(free_stops_, -1);
  closed_road_mark_ = FindClosedRoadMark(*this);
}

RouteProblem RouteProblem::WithZoning(Zoning zoning) const {
  RouteProblem problem = *this;
  problem.zoning_ = std::move(zoning);
  return problem;
}

bool RouteProblem::AreAllRoadsOpen() const {
  return closed_road_mark_ == kInfinity && !travel_times().LacksSomeRoad();
}

int RouteProblem::origin_location() const {
  return locked_stops_.empty() ? start_location() : stop(locked_stops_.back()).location;
}

std::optional<int> RouteProblem::FindStop(std::string_view id) const {
  const auto found = std::ranges::lower_bound(spec_->stops, id, {}, &Stop::id);
  if (found == spec_->stops.end() || found->id != id) return std::nullopt;
  return static_cast<int>(found - spec_->stops.begin());
}

bool RouteProblem::KeepsLocks(std::span<const int> order) const {
  return std::ranges::equal(locked_stops_, order.first(locked_stops_.size()));
}

StopOrder RouteProblem::ResolveOrder(std::span<const std::string> ids, std::string_view field,
                                     Violations& violations) const {
  StopOrder order;
  std::vector<bool> listed(stop_count());
  for (int index = 0; index < Size(ids) && !violations.full(); ++index) {
    const std::optional<int> stop = FindStop(ids[index]);
    if (stop && !listed[*stop]) {
      listed[*stop] = true;
      order.push_back(*stop);
    } else {
      violations.Add(absl::StrCat(field, "[", index, "]"),
                     stop ? absl::StrCat(Quoted(ids[index]), " is listed twice")
                          : absl::StrCat("no stop has the id ", Quoted(ids[index])));
    }
  }
  for (int index = 0; index < stop_count() && !violations.full(); ++index) {
    if (!listed[index]) {
      violations.Add(std::string(field), absl::StrCat("leaves out ", Quoted(stop(index).id)));
    }
  }
  return order;
}

}  // namespace zoneroute
