#include "core/model/route_problem.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/model/limits.h"
#include "core/model/validation.h"

namespace zoneroute {

absl::StatusOr<RouteProblem> RouteProblem::Create(RouteSpec spec, Violations& violations) {
  Validate(spec, violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  return RouteProblem(std::move(spec));
}

absl::StatusOr<RouteProblem> RouteProblem::Create(RouteSpec spec) {
  Violations violations;
  return Create(std::move(spec), violations);
}

RouteProblem::RouteProblem(RouteSpec spec)
    : spec_(std::move(spec)), depot_id_(FoldId(spec_.depot_id)) {
  std::ranges::sort(spec_.stops, {}, &Stop::id);
  zoning_ = AssignZones(spec_.stops, spec_.travel_times);

  for (const std::string& id : spec_.locked_stop_ids) {
    if (const std::optional<int> stop = FindStop(id)) locked_stops_.push_back(*stop);
  }
  free_stops_ = Sequence(stop_count());
  for (const int stop : locked_stops_) free_stops_[stop] = -1;
  std::erase(free_stops_, -1);
}

int RouteProblem::origin_location() const {
  return locked_stops_.empty() ? start_location() : stop(locked_stops_.back()).location;
}

std::optional<int> RouteProblem::end_location() const {
  if (spec_.open_end) return std::nullopt;
  return spec_.end_location.value_or(start_location());
}

double RouteProblem::SecondsToEnd(int location) const {
  const std::optional<int> end = end_location();
  return end ? travel_times().Leg(location, *end) : 0;
}

TimeWindow RouteProblem::WindowOf(int stop) const {
  const TimeWindow& window = spec_.stops[stop].window;
  return {window.earliest_seconds - spec_.departure_seconds,
          window.latest_seconds - spec_.departure_seconds};
}

TimeWindow RouteProblem::EndWindow() const {
  return {.latest_seconds = spec_.latest_end_seconds - spec_.departure_seconds};
}

double RouteProblem::ToleranceAt(double limit) const {
  // On a large clock, the caller's own moments were rounded before they came.
  const double rounding =
      2 * std::numeric_limits<double>::epsilon() * std::abs(spec_.departure_seconds);
  return kRelativeTolerance * std::abs(limit) + rounding;
}

std::optional<int> RouteProblem::FindStop(std::string_view id) const {
  const auto found = std::ranges::lower_bound(spec_.stops, id, {}, &Stop::id);
  if (found == spec_.stops.end() || found->id != id) return std::nullopt;
  return static_cast<int>(found - spec_.stops.begin());
}

std::string RouteProblem::StopName(int stop) const {
  return absl::StrCat("stop ", Quoted(spec_.stops[stop].id));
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
