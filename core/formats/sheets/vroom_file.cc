#include "core/formats/sheets/vroom_file.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"

#include "core/base/ranges.h"
#include "core/base/status_context.h"
#include "core/base/status_macros.h"
#include "core/formats/sheets/matrix_json.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

absl::Status Unsupported(std::string_view what) {
  return InvalidArgumentError(StrCat("zoneroute does not support ", what));
}

// Such as no skills, or no setup time.
bool AsksForNothing(std::string_view key, const JsonValue& value) {
  const auto is_zero = [](const JsonValue& amount) {
    return amount.IsNumber() && amount.GetDouble() == 0;
  };
  if (value.IsArray())
    return key == "pickup" ? absl::c_all_of(value.GetArray(), is_zero) : value.Empty();
  if (value.IsNumber())
    return (key == "setup" && is_zero(value)) || (key == "speed_factor" && value.GetDouble() == 1);
  return value.IsNull() || (value.IsObject() && value.ObjectEmpty());
}

absl::Status RefuseOtherKeys(const JsonValue& object,
                             std::initializer_list<std::string_view> known) {
  if (!object.IsObject()) return InvalidArgumentError("must be an object");
  for (const auto& member : object.GetObject()) {
    const std::string_view key = TextOf(member.name);
    if (!absl::c_linear_search(known, key) && !AsksForNothing(key, member.value))
      return Unsupported(Quoted(key));
  }
  return absl::OkStatus();
}

absl::StatusOr<double> NumberOr(const JsonValue& object, std::string_view key, double otherwise) {
  return FindField(object, key) == nullptr ? otherwise : NumberField(object, key);
}

absl::StatusOr<std::string> ReadId(const JsonValue& object) {
  const JsonValue* id = FindField(object, "id");
  if (id != nullptr && id->IsUint64()) return StrCat(id->GetUint64());
  if (id != nullptr && id->IsString()) return std::string(TextOf(*id));
  return InvalidArgumentError(R"("id" must be a whole number)");
}

absl::StatusOr<double> ReadAmount(const JsonValue& object, std::string_view key, double otherwise) {
  const JsonValue* amounts = FindField(object, key);
  if (amounts == nullptr || AsksForNothing(key, *amounts)) return otherwise;
  if (!amounts->IsArray() || !(*amounts)[0].IsNumber())
    return InvalidArgumentError(StrCat(Quoted(key), " must be an array of numbers"));
  if (amounts->Size() > 1) return Unsupported(StrCat("more than one amount in ", Quoted(key)));
  return (*amounts)[0].GetDouble();
}

absl::StatusOr<TimeWindow> ReadWindow(const JsonValue& pair) {
  if (!pair.IsArray() || pair.Size() != 2 || !pair[0].IsNumber() || !pair[1].IsNumber()) {
    return InvalidArgumentError("a time window must be [start, end] in seconds");
  }
  return TimeWindow{pair[0].GetDouble(), pair[1].GetDouble()};
}

class VroomReader {
 public:
  absl::StatusOr<Worksheet> Read(const JsonValue& input, std::optional<double> km_per_hour) && {
    ZR_RETURN_IF_ERROR(RefuseOtherKeys(input, {"jobs", "vehicles", "matrices", "matrix"}));
    ZR_RETURN_IF_ERROR(ReadMatrix(input));
    ZR_RETURN_IF_ERROR(ReadEach(input, "vehicles", &VroomReader::ReadVehicle));
    ZR_RETURN_IF_ERROR(ReadEach(input, "jobs", &VroomReader::ReadJob));
    if (!has_matrix()) ZR_RETURN_IF_ERROR(locations_.Estimate(km_per_hour, sheet_));
    RankByPriority();
    BoundShifts();
    sheet_.origins.fields = {{"service_seconds", "service"},
                             {"window", "time_windows"},
                             {"load", "delivery"},
                             {"shift_seconds", "time_window"},
                             {"departure_seconds", "time_window"}};
    return std::move(sheet_);
  }

 private:
  bool has_matrix() const { return sheet_.spec.travel_times.size > 0; }

  absl::Status ReadEach(const JsonValue& input, std::string_view key,
                        absl::Status (VroomReader::*read)(const JsonValue&, const std::string&)) {
    const JsonValue* list = FindField(input, key);
    if (list == nullptr || !list->IsArray())
      return InvalidArgumentError(StrCat(Quoted(key), " must be an array"));
    for (rapidjson::SizeType index = 0; index < list->Size(); ++index) {
      const std::string place = StrCat(key, "[", index, "]");
      ZR_RETURN_IF_ERROR(WithContext(place, (this->*read)((*list)[index], place)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadMatrix(const JsonValue& input) {
    const JsonValue* rows = FindField(input, "matrix");
    std::string path = "matrix";
    if (const JsonValue* all = FindField(input, "matrices");
        all != nullptr && !AsksForNothing("matrices", *all)) {
      if (rows != nullptr || !all->IsObject() || all->MemberCount() != 1)
        return Unsupported(R"(more than one profile in "matrices")");
      const auto& only = *all->MemberBegin();
      profile_ = TextOf(only.name);
      path = StrCat("matrices.", Printable(*profile_));
      // Distances change no answer unless a vehicle has costs or a limit, and those are refused.
      ZR_RETURN_IF_ERROR(
          WithContext(path, RefuseOtherKeys(only.value, {"durations", "distances"})));
      rows = FindField(only.value, "durations");
      if (rows == nullptr) return InvalidArgumentError(StrCat(path, R"( has no "durations")"));
      path += ".durations";
    }
    if (rows == nullptr) return absl::OkStatus();
    ZR_ASSIGN_OR_RETURN(sheet_.spec.travel_times, ReadJsonMatrix(*rows, path));
    sheet_.annotations.positions.resize(sheet_.spec.travel_times.size);
    return absl::OkStatus();
  }

  struct Place {
    std::optional<int> location;  // Absent if the object names no such place.
    std::optional<Position> position;
  };

  absl::StatusOr<Place> ReadPlace(const JsonValue& object, std::string_view key) {
    Place place;
    if (const JsonValue* pair = FindField(object, key)) {
      place.position = ReadJsonPosition(*pair);
      if (!place.position)
        return InvalidArgumentError(StrCat(Quoted(key), " must be [longitude, latitude]"));
    }
    const std::string index_key = StrCat(key, "_index");
    const JsonValue* index = FindField(object, index_key);
    if (!place.position && index == nullptr) return place;
    if (!has_matrix()) {
      if (!place.position)
        return InvalidArgumentError(StrCat(Quoted(index_key), " needs a matrix"));
      place.location = locations_.LocationOf(*place.position);
      return place;
    }
    const int size = sheet_.spec.travel_times.size;
    if (index == nullptr || !index->IsInt() || index->GetInt() < 0 || index->GetInt() >= size) {
      return InvalidArgumentError(
          StrCat(Quoted(index_key), " must be a row of the matrix, from 0 to ", size - 1));
    }
    place.location = index->GetInt();
    if (place.position) sheet_.annotations.positions[index->GetInt()] = place.position;
    return place;
  }

  absl::Status ReadVehicle(const JsonValue& object, const std::string& place) {
    ZR_RETURN_IF_ERROR(
        RefuseOtherKeys(object, {"id", "description", "profile", "start", "start_index", "end",
                                 "end_index", "capacity", "time_window"}));
    const std::string_view profile = TextField(object, "profile").value_or("car");
    if (!profile_) profile_ = profile;
    if (profile != *profile_)
      return Unsupported(StrCat(R"(a second "profile", )", Quoted(profile)));
    Vehicle& vehicle = sheet_.spec.vehicles.emplace_back();
    ZR_ASSIGN_OR_RETURN(vehicle.id, ReadId(object));
    sheet_.origins.vehicles.push_back({vehicle.id, place});
    ZR_ASSIGN_OR_RETURN(const Place start, ReadPlace(object, "start"));
    ZR_ASSIGN_OR_RETURN(const Place end, ReadPlace(object, "end"));
    if (!start.location) return Unsupported(R"(a vehicle with no "start")");
    vehicle.start_location = *start.location;
    vehicle.end_location = end.location;
    vehicle.open_end = !end.location;
    ZR_ASSIGN_OR_RETURN(vehicle.capacity, ReadAmount(object, "capacity", kInfinity));
    TimeWindow hours = {0, kInfinity};
    if (const JsonValue* window = FindField(object, "time_window")) {
      ZR_ASSIGN_OR_RETURN(hours, ReadWindow(*window));
    }
    vehicle.departure_seconds = hours.earliest_seconds;
    vehicle.shift_seconds = hours.latest_seconds - hours.earliest_seconds;
    return absl::OkStatus();
  }

  absl::Status ReadJob(const JsonValue& object, const std::string& place) {
    ZR_RETURN_IF_ERROR(
        RefuseOtherKeys(object, {"id", "description", "location", "location_index", "service",
                                 "delivery", "amount", "priority", "time_windows"}));
    Stop& stop = sheet_.spec.stops.emplace_back();
    ZR_ASSIGN_OR_RETURN(stop.id, ReadId(object));
    sheet_.origins.stops.push_back({stop.id, place});
    if (const auto name = TextField(object, "description"); name.ok())
      sheet_.annotations.names[stop.id] = *name;
    ZR_ASSIGN_OR_RETURN(const Place where, ReadPlace(object, "location"));
    if (!where.location) return InvalidArgumentError(R"(needs a "location" or a "location_index")");
    stop.location = *where.location;
    stop.position = where.position;
    ZR_ASSIGN_OR_RETURN(stop.service_seconds, NumberOr(object, "service", 0));
    ZR_ASSIGN_OR_RETURN(const double amount, ReadAmount(object, "amount", 0));
    ZR_ASSIGN_OR_RETURN(stop.load, ReadAmount(object, "delivery", amount));
    ZR_ASSIGN_OR_RETURN(stop.prize, NumberOr(object, "priority", 0));
    if (stop.prize < 0 || stop.prize > 100)
      return InvalidArgumentError(R"("priority" must be from 0 to 100)");
    const JsonValue* windows = FindField(object, "time_windows");
    if (windows == nullptr || AsksForNothing("time_windows", *windows)) return absl::OkStatus();
    if (!windows->IsArray() || !(*windows)[0].IsArray())
      return InvalidArgumentError(R"("time_windows" must be [[start, end]])");
    if (windows->Size() > 1) return Unsupported(R"(more than one window in "time_windows")");
    ZR_ASSIGN_OR_RETURN(stop.window, ReadWindow((*windows)[0]));
    return absl::OkStatus();
  }

  // VROOM wants the most priority, and then the most jobs. So a point of priority outweighs all
  // jobs.
  void RankByPriority() {
    double weight = 10;
    while (weight <= Size(sheet_.spec.stops)) weight *= 10;
    for (Stop& stop : sheet_.spec.stops) stop.prize = weight * stop.prize + 1;
  }

  // A vehicle that is free for ever gets the longest shift, which must reach windows that count
  // from the epoch. It starts early enough to do all else before the first opens.
  void BoundShifts() {
    const double longest_leg = sheet_.spec.travel_times.LongestLeg();
    double first_opening = kInfinity;
    double work = 0;
    for (const Stop& stop : sheet_.spec.stops) {
      if (stop.window.earliest_seconds > 0)
        first_opening = std::min(first_opening, stop.window.earliest_seconds);
      work += longest_leg + stop.service_seconds;
    }
    for (Vehicle& vehicle : sheet_.spec.vehicles) {
      if (vehicle.shift_seconds <= kMaxDurationSeconds) continue;
      const double end = vehicle.departure_seconds + vehicle.shift_seconds;
      if (first_opening > kMaxDurationSeconds / 2 && first_opening < end) {
        vehicle.departure_seconds = std::max(vehicle.departure_seconds, first_opening - work);
      }
      vehicle.shift_seconds = std::min(end - vehicle.departure_seconds, kMaxDurationSeconds);
    }
  }

  Worksheet sheet_;
  PositionLocations locations_;
  std::optional<std::string> profile_;
};

}  // namespace

bool SeemsVroom(std::string_view json) {
  static const LazyRE2 kKey = {R"re("(?:jobs|shipments)"\s*:)re"};
  return RE2::PartialMatch(json, *kKey);
}

absl::StatusOr<Worksheet> ParseVroomFile(std::string_view json, std::optional<double> km_per_hour) {
  ZR_ASSIGN_OR_RETURN(const rapidjson::Document input, ParseJson(json));
  return VroomReader().Read(input, km_per_hour);
}

}  // namespace zoneroute
