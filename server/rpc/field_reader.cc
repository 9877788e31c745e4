#include "server/rpc/field_reader.h"

#include <algorithm>

#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::StrCat;

constexpr double kMaxTimeLimitSeconds = 60;

// A path is spelled out only for a fault, since most stops have none.
void CheckStop(const v1::Stop& stop, size_t index, Violations& violations) {
  const auto path = [&](std::string_view field) { return StrCat("stops[", index, "]", field); };
  const auto refuse_unknown = [&](const auto& message, std::string_view field) {
    if (!message.unknown_fields().empty()) RefuseUnknownFields(message, path(field), violations);
  };
  const auto require = [&](bool present, std::string_view field) {
    if (!present) violations.Add(path(field), "is required");
  };
  refuse_unknown(stop, "");
  refuse_unknown(stop.position(), ".position");
  refuse_unknown(stop.window(), ".window");
  require(stop.has_location(), ".location");
  if (!stop.has_position()) return;
  require(stop.position().has_latitude(), ".position.latitude");
  require(stop.position().has_longitude(), ".position.longitude");
}

Stop ReadStop(const v1::Stop& stop) {
  Stop read{.id = stop.id(),
            .location = Location{stop.location()},
            .zone_id = stop.zone_id(),
            .service_seconds = stop.service_seconds(),
            .load = stop.load(),
            .required = stop.required()};
  if (stop.has_prize()) read.prize = stop.prize();
  if (stop.has_position())
    read.position = {stop.position().latitude(), stop.position().longitude()};
  const v1::TimeWindow& window = stop.window();
  if (window.has_earliest_seconds()) read.window.earliest_seconds = window.earliest_seconds();
  if (window.has_latest_seconds()) read.window.latest_seconds = window.latest_seconds();
  return read;
}

}  // namespace

void RefuseUnknownValue(std::string_view field, int value, bool is_known, Violations& violations) {
  if (is_known) return;
  violations.Add(std::string(field), StrCat("is ", value, ", which this server does not know"));
}

void CheckCount(std::string_view field, int count, int most, Violations& violations) {
  if (count >= 0 && count <= most) return;
  violations.Add(std::string(field), StrCat("is ", count, ", but must be from 0 to ", most));
}

std::vector<Stop> ReadStops(const google::protobuf::RepeatedPtrField<v1::Stop>& stops,
                            Violations& violations) {
  std::vector<Stop> read;
  read.reserve(stops.size());
  for (const v1::Stop& stop : stops) {
    CheckStop(stop, read.size(), violations);
    read.push_back(ReadStop(stop));
  }
  return read;
}

TravelMatrix ReadMatrix(const v1::TravelTimes& matrix, Violations& violations) {
  RefuseUnknownFields(matrix, "travel_times", violations);
  return {matrix.size(), {matrix.seconds().begin(), matrix.seconds().end()}};
}

Deadline ReadTimeLimit(double seconds, Clock::time_point arrival, Violations& violations) {
  if (seconds >= 0) return {arrival, std::min(seconds, kMaxTimeLimitSeconds)};
  violations.Add("time_limit_seconds", StrCat("is ", seconds, ", but must be 0 or more"));
  return {};
}

const NamedPolicy* FindPolicy(std::string_view name, PolicyKind kind,
                              const PolicyRegistry& registry, Violations& violations) {
  if (name.empty()) return nullptr;
  const NamedPolicy* named = registry.Find(name);
  if (named != nullptr && named->manifest().kind == kind) return named;
  violations.Add("policy", StrCat(named == nullptr ? StrCat("there is none named ", Quoted(name))
                                                   : StrCat(Quoted(name), " is not for this call"),
                                  "; ListPolicies gives the names and kinds"));
  return nullptr;
}

}  // namespace zoneroute
