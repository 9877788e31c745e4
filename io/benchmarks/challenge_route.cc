#include "io/benchmarks/challenge_route.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

absl::Status AtStop(std::string_view stop, const absl::Status& status) {
  return WithContext(StrCat("stop ", Quoted(stop)), status);
}

absl::StatusOr<absl::Time> TimeField(const JsonValue& parent, std::string_view key,
                                     std::string_view format, std::string_view example) {
  ZR_ASSIGN_OR_RETURN(const std::string_view text, TextField(parent, key));
  absl::Time time;
  if (absl::ParseTime(format, absl::StrReplaceAll(text, {{"T", " "}, {"Z", ""}, {"+00:00", ""}}),
                      &time, nullptr) &&
      time > absl::InfinitePast() && time < absl::InfiniteFuture()) {
    return time;
  }
  return InvalidArgumentError(
      StrCat(Quoted(key), " is ", Quoted(text), ", but must be written like ", example));
}

double UnixSeconds(absl::Time time) { return absl::ToDoubleSeconds(time - absl::UnixEpoch()); }

absl::StatusOr<double> WeightOf(const JsonValue& route) {
  if (FindField(route, "route_score") == nullptr) return 1.0;
  ZR_ASSIGN_OR_RETURN(const std::string_view rating, TextField(route, "route_score"));
  const std::string folded = FoldId(rating);
  if (folded == "high") return 1.0;
  if (folded == "medium") return 0.6;
  if (folded == "low") return 0.3;
  return InvalidArgumentError(
      StrCat("\"route_score\" is ", Quoted(rating), ", but must be High, Medium or Low"));
}

absl::Status AddStop(std::string_view id, const JsonValue& value, ChallengeRoute& route) {
  ZR_ASSIGN_OR_RETURN(const std::string_view type, TextField(value, "type"));
  if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(type), "Station")) {
    if (!route.station_id.empty()) return InvalidArgumentError("is a second station");
    route.station_id = id;
    return absl::OkStatus();
  }
  Stop stop{.id = std::string(id), .location = Location{Size(route.spec.stops) + 1}};
  if (FindField(value, "zone_id") != nullptr) {
    ZR_ASSIGN_OR_RETURN(stop.zone_id, TextField(value, "zone_id"));
  }
  if (FindField(value, "lat") != nullptr || FindField(value, "lng") != nullptr) {
    Position& position = stop.position.emplace();
    ZR_ASSIGN_OR_RETURN(position.latitude, NumberField(value, "lat"));
    ZR_ASSIGN_OR_RETURN(position.longitude, NumberField(value, "lng"));
  }
  route.spec.stops.push_back(std::move(stop));
  return absl::OkStatus();
}

absl::StatusOr<double> WindowEnd(const JsonValue& package, std::string_view key, double absent) {
  const JsonValue* window = FindField(package, "time_window");
  if (window == nullptr || FindField(*window, key) == nullptr) return absent;
  ZR_ASSIGN_OR_RETURN(const absl::Time time,
                      TimeField(*window, key, "%Y-%m-%d %H:%M:%E*S", "2018-07-27 16:00:00"));
  return UnixSeconds(time);
}

absl::Status AddPackage(const JsonValue& package, Stop& stop) {
  ZR_ASSIGN_OR_RETURN(const double service, NumberField(package, "planned_service_time_seconds"));
  ZR_ASSIGN_OR_RETURN(const double earliest, WindowEnd(package, "start_time_utc", -kInfinity));
  ZR_ASSIGN_OR_RETURN(const double latest, WindowEnd(package, "end_time_utc", kInfinity));
  stop.service_seconds += service;
  stop.window = {std::max(stop.window.earliest_seconds, earliest),
                 std::min(stop.window.latest_seconds, latest)};
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ChallengeRoute> ParseRouteData(const JsonValue& value) {
  ChallengeRoute route;
  ZR_ASSIGN_OR_RETURN(route.spec.depot_id, TextField(value, "station_code"));
  ZR_ASSIGN_OR_RETURN(route.weight, WeightOf(value));
  ZR_ASSIGN_OR_RETURN(const absl::Time midnight,
                      TimeField(value, "date_YYYY_MM_DD", "%E4Y-%m-%d", "2018-07-27"));
  ZR_ASSIGN_OR_RETURN(const absl::Time time_of_day,
                      TimeField(value, "departure_time_utc", "%H:%M:%E*S", "16:02:10"));
  route.day = absl::ToCivilDay(midnight, absl::UTCTimeZone());
  route.spec.vehicles.front().departure_seconds = UnixSeconds(midnight) + UnixSeconds(time_of_day);

  ZR_ASSIGN_OR_RETURN(const auto stops, ObjectField(value, "stops"));
  if (stops.MemberCount() > kMaxLocations) {
    return InvalidArgumentError(
        StrCat("has ", stops.MemberCount(), " locations, and the limit is ", kMaxLocations));
  }
  for (const auto& [id, stop] : stops) {
    ZR_RETURN_IF_ERROR(AtStop(TextOf(id), AddStop(TextOf(id), stop, route)));
  }
  if (route.station_id.empty()) return InvalidArgumentError("has no stop of type \"Station\"");
  return route;
}

absl::Status AddPackageData(const JsonValue& value, ChallengeRoute& route) {
  for (Stop& stop : route.spec.stops) {
    if (FindField(value, stop.id) == nullptr) continue;
    ZR_ASSIGN_OR_RETURN(const auto packages, ObjectField(value, stop.id));
    for (const auto& package : packages) {
      ZR_RETURN_IF_ERROR(AtStop(stop.id, AddPackage(package.value, stop)));
    }
  }
  return absl::OkStatus();
}

absl::Status AddTravelTimes(const JsonValue& value, ChallengeRoute& route) {
  std::vector<std::string_view> ids = {route.station_id};
  for (const Stop& stop : route.spec.stops) ids.push_back(stop.id);
  absl::flat_hash_map<std::string_view, int> location_of;
  for (int location = 0; location < Size(ids); ++location) location_of[ids[location]] = location;

  TravelMatrix& matrix = route.spec.travel_times;
  matrix = {.size = Size(ids)};
  matrix.seconds.reserve(ids.size() * ids.size());
  for (const std::string_view from : ids) {
    ZR_ASSIGN_OR_RETURN(const auto cells, ObjectField(value, from));
    std::vector<double> row(ids.size(), std::numeric_limits<double>::quiet_NaN());
    for (const auto& [to, cell] : cells) {
      const auto column = location_of.find(TextOf(to));
      if (column != location_of.end() && cell.IsNumber()) row[column->second] = cell.GetDouble();
    }
    const auto gap = std::ranges::find_if(row, [](double cell) { return std::isnan(cell); });
    if (gap != row.end()) {
      return InvalidArgumentError(StrCat("has no number for the time from ", Quoted(from), " to ",
                                         Quoted(ids[gap - row.begin()])));
    }
    matrix.seconds.insert(matrix.seconds.end(), row.begin(), row.end());
  }
  return absl::OkStatus();
}

absl::Status InRoute(std::string_view id, const absl::Status& status) {
  return WithContext(StrCat("route ", Quoted(id)), status);
}

absl::StatusOr<DrivenRoute> ToDrivenRoute(ChallengeRoute route) {
  ZR_ASSIGN_OR_RETURN(Problem problem, Problem::Create(std::move(route.spec)));
  absl::StatusOr<StopOrder> order = ResolveSequence(route.actual, route.station_id, problem);
  ZR_RETURN_IF_ERROR(WithContext("in actual_sequences.json", order.status()));
  return DrivenRoute{.id = std::move(route.id),
                     .day = route.day,
                     .weight = route.weight,
                     .problem = std::move(problem),
                     .order = *std::move(order)};
}

}  // namespace zoneroute
