#include "core/model/problem.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/model/roads.h"
#include "core/model/validation.h"

namespace zoneroute {
namespace {

// Returns where each vehicle went. Ids come before locations, whose numbering means nothing, and
// short ones first, so that van 2 is used before van 10.
std::vector<VehicleIndex> SortVehicles(std::vector<Vehicle>& vehicles) {
  const std::vector<Vehicle> listed = vehicles;
  std::vector<int> order = Sequence(Size(listed));
  std::ranges::stable_sort(order, {}, [&](int place) {
    const Vehicle& own = listed[place];
    const Shift shift(own);
    return std::tuple(shift.departure_seconds, shift.most_delay, shift.length, shift.deadline,
                      own.capacity, own.open_end, own.id.size(), std::string_view(own.id),
                      shift.start_location, shift.end_location);
  });
  std::vector<VehicleIndex> went(listed.size());
  for (const VehicleIndex vehicle : Sequence<VehicleIndex>(Size(listed))) {
    vehicles[vehicle] = listed[order[vehicle]];
    went[order[vehicle]] = vehicle;
  }
  return went;
}

}  // namespace

absl::StatusOr<Problem> Problem::Create(ProblemSpec spec, Violations& violations) {
  Validate(spec, violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  std::ranges::sort(spec.stops, {}, &Stop::id);
  std::vector<VehicleIndex> as_listed = SortVehicles(spec.vehicles);
  return Problem(std::move(spec), std::move(as_listed));
}

absl::StatusOr<Problem> Problem::Create(ProblemSpec spec) {
  Violations violations;
  return Create(std::move(spec), violations);
}

Problem::Problem(ProblemSpec spec, std::vector<VehicleIndex> vehicles_as_listed)
    : spec_(std::make_shared<const ProblemSpec>(std::move(spec))),
      vehicles_as_listed_(std::move(vehicles_as_listed)),
      shifts_(spec_->vehicles.begin(), spec_->vehicles.end()),
      longest_leg_(spec_->travel_times.LongestLeg()),
      depot_id_(FoldId(spec_->depot_id)),
      free_stops_(AllStops()) {
  if (!is_route()) return;
  zoning_ = AssignZones(spec_->stops, spec_->travel_times);
  for (const std::string& id : spec_->locked_stop_ids) {
    if (const std::optional<StopIndex> stop = FindStop(id)) locked_stops_.push_back(*stop);
  }
  constexpr StopIndex kLocked{-1};
  for (const StopIndex stop : locked_stops_) free_stops_[stop] = kLocked;
  std::erase(free_stops_, kLocked);
  closed_road_mark_ = FindClosedRoadMark(*this);
}

double Problem::GreatestCapacity() const {
  double greatest = 0;
  for (const Vehicle& vehicle : spec_->vehicles) {
    if (vehicle.capacity != kInfinity) greatest = std::max(greatest, vehicle.capacity);
  }
  return greatest;
}

Problem Problem::WithZoning(Zoning zoning) const {
  Problem problem = *this;
  problem.zoning_ = std::move(zoning);
  return problem;
}

bool Problem::AreAllRoadsOpen() const {
  return closed_road_mark_ == kInfinity && !travel_times().LacksSomeRoad();
}

Location Problem::origin_location() const {
  return locked_stops_.empty() ? start_location() : stop(locked_stops_.back()).location;
}

std::optional<StopIndex> Problem::FindStop(std::string_view id) const {
  const auto found = std::ranges::lower_bound(spec_->stops, id, {}, &Stop::id);
  if (found == spec_->stops.end() || found->id != id) return std::nullopt;
  return static_cast<StopIndex>(found - spec_->stops.begin());
}

bool Problem::KeepsLocks(std::span<const StopIndex> order) const {
  return std::ranges::equal(locked_stops_, order.first(locked_stops_.size()));
}

StopOrder Problem::ResolveOrder(std::span<const std::string> ids, std::string_view field,
                                Violations& violations) const {
  StopOrder order;
  std::vector<bool> listed(stop_count());
  for (int index = 0; index < Size(ids) && !violations.full(); ++index) {
    const std::optional<StopIndex> stop = FindStop(ids[index]);
    if (stop && !listed[*stop]) {
      listed[*stop] = true;
      order.push_back(*stop);
    } else {
      violations.Add(absl::StrCat(field, "[", index, "]"),
                     stop ? absl::StrCat(Quoted(ids[index]), " is listed twice")
                          : absl::StrCat("no stop has the id ", Quoted(ids[index])));
    }
  }
  for (const StopIndex index : AllStops()) {
    if (!listed[index] && !violations.full()) {
      violations.Add(std::string(field), absl::StrCat("leaves out ", Quoted(stop(index).id)));
    }
  }
  return order;
}

}  // namespace zoneroute
