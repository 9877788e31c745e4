#include "core/formats/sheets/worksheet.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"

#include "core/base/ranges.h"
#include "core/model/limits.h"
#include "core/model/positions.h"

namespace zoneroute {

using absl::InvalidArgumentError;
using absl::StrCat;

std::string Origins::Translate(std::string_view message) const {
  static const LazyRE2 kPath = {R"(((stops|vehicles)\[(\d+)\](?:\.([a-z_.]+))?))"};
  std::vector<std::pair<std::string, std::string>> replacements;
  std::string path;
  std::string list;
  std::string field;
  size_t index = 0;
  for (std::string_view rest = message;
       RE2::FindAndConsume(&rest, *kPath, &path, &list, &index, &field);) {
    const std::vector<Item>& items = list == "stops" ? stops : vehicles;
    if (index >= items.size()) continue;
    if (const auto known = fields.find(field); known != fields.end()) field = known->second;
    replacements.emplace_back(path, StrCat(items[index].place, field.empty() ? "" : ", ", field));
  }
  for (const auto& [id, place] : stops) {
    const std::string name = NameOf({.id = id});
    replacements.emplace_back(name, StrCat(name, " (", place, ")"));
  }
  return absl::StrReplaceAll(message, replacements);
}

int PositionLocations::LocationOf(const Position& position) {
  const auto [entry, is_new] =
      locations_.try_emplace({position.latitude, position.longitude}, Size(positions_));
  if (is_new) positions_.push_back(position);
  return entry->second;
}

absl::Status PositionLocations::Estimate(std::optional<double> km_per_hour,
                                         Worksheet& sheet) const {
  if (Size(positions_) > kMaxLocations) {
    return InvalidArgumentError(
        StrCat("has ", positions_.size(), " places, and the limit is ", kMaxLocations));
  }
  sheet.spec.travel_times = EstimateTravelTimes(positions_, km_per_hour);
  Annotations& annotations = sheet.annotations;
  annotations.positions.assign(positions_.begin(), positions_.end());
  annotations.travel_is_estimated = true;
  annotations.notices.push_back(
      StrCat("Travel times are estimated from positions, at ", DescribeSpeed(km_per_hour), "."));
  return absl::OkStatus();
}

absl::StatusOr<RouteSpec> AsOneRoute(TeamSpec spec) {
  if (spec.vehicles.size() != 1) {
    return InvalidArgumentError(
        StrCat("has ", spec.vehicles.size(), " vehicles, but a route has one; use zoneroute team"));
  }
  const Vehicle& vehicle = spec.vehicles.front();
  double load = 0;
  for (const Stop& stop : spec.stops) load += stop.load;
  if (load > vehicle.capacity) {
    return InvalidArgumentError(StrCat("has a load of ", load, " for a capacity of ",
                                       vehicle.capacity,
                                       "; zoneroute team chooses the stops that fit"));
  }
  const bool has_limit = vehicle.shift_seconds < kMaxDurationSeconds;
  return RouteSpec{.stops = std::move(spec.stops),
                   .travel_times = std::move(spec.travel_times),
                   .start_location = vehicle.start_location,
                   .end_location = vehicle.end_location,
                   .open_end = vehicle.open_end,
                   .departure_seconds = vehicle.departure_seconds,
                   .latest_end_seconds =
                       has_limit ? vehicle.departure_seconds + vehicle.shift_seconds : kInfinity};
}

}  // namespace zoneroute
