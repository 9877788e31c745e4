#include "io/problem/vroom_file.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "re2/re2.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "core/model/limits.h"
#include "io/cells/amounts.h"
#include "io/matrix/matrix_json.h"
#include "io/problem/vroom_support.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

// Null if it is absent or an empty array.
const JsonValue* FindList(const JsonValue& object, std::string_view key) {
  const JsonValue* list = FindField(object, key);
  return list != nullptr && list->IsArray() && list->Empty() ? nullptr : list;
}

absl::StatusOr<double> NumberOr(const JsonValue& object, std::string_view key, double otherwise) {
  return FindField(object, key) == nullptr ? otherwise : NumberField(object, key);
}

// Absent unless it is a whole number of 0 or more. pandas writes those with a point.
std::optional<uint64_t> WholeField(const JsonValue& object, std::string_view key) {
  const JsonValue* value = FindField(object, key);
  if (value != nullptr && value->IsUint64()) return value->GetUint64();
  const double number = NumberField(object, key).value_or(-1);
  if (number < 0 || number > 0x1p53 || number != std::floor(number)) return std::nullopt;
  return static_cast<uint64_t>(number);
}

absl::StatusOr<std::string> ReadId(const JsonValue& object) {
  if (const std::optional<uint64_t> id = WholeField(object, "id")) return StrCat(*id);
  if (const auto id = TextField(object, "id"); id.ok()) return std::string(*id);
  return InvalidArgumentError(R"("id" must be a whole number)");
}

absl::StatusOr<double> ReadAmount(const JsonValue& object, std::string_view key, int dimension,
                                  double otherwise) {
  const JsonValue* amounts = FindList(object, key);
  if (amounts == nullptr) return otherwise;
  if (!amounts->IsArray() || static_cast<int>(amounts->Size()) <= dimension ||
      !(*amounts)[dimension].IsNumber()) {
    return InvalidArgumentError(StrCat(Quoted(key), " must be an array of numbers"));
  }
  return (*amounts)[dimension].GetDouble();
}

absl::StatusOr<TimeWindow> ReadWindow(const JsonValue& pair) {
  if (!pair.IsArray() || pair.Size() != 2 || !pair[0].IsNumber() || !pair[1].IsNumber()) {
    return InvalidArgumentError("a time window must be [start, end] in seconds");
  }
  // VROOM's last moment stands for no end.
  const double end = pair[1].GetDouble();
  return TimeWindow{pair[0].GetDouble(), end == UINT32_MAX ? kInfinity : end};
}

class VroomReader {
 public:
  explicit VroomReader(VroomSelection selection) : selection_(std::move(selection)) {}

  absl::StatusOr<ImportedProblem> Read(const JsonValue& input,
                                       std::optional<double> km_per_hour) && {
    ZR_RETURN_IF_ERROR(ReadMatrix());
    ZR_RETURN_IF_ERROR(ReadEach(input, "vehicles", &VroomReader::ReadVehicle));
    ZR_RETURN_IF_ERROR(ReadEach(input, "jobs", &VroomReader::ReadJob));
    if (!has_matrix()) ZR_RETURN_IF_ERROR(locations_.Estimate(km_per_hour, imported_));
    RankByPriority();
    ZR_RETURN_IF_ERROR(BoundShifts());
    if (!selection_.unknown_keys.empty()) {
      imported_.annotations.notices.push_back(
          StrCat("Keys that are ignored, as VROOM ignores them: ",
                 absl::StrJoin(selection_.unknown_keys, ", "), "."));
    }
    imported_.origins.fields = {{"service_seconds", "service"},
                                {"window", "time_windows"},
                                {"load", selection_.loads_are_pickups ? "pickup" : "delivery"},
                                {"shift_seconds", "time_window"},
                                {"departure_seconds", "time_window"}};
    return std::move(imported_);
  }

 private:
  bool has_matrix() const { return imported_.spec.travel_times.size > 0; }

  absl::Status ReadEach(const JsonValue& input, std::string_view key,
                        absl::Status (VroomReader::*read)(const JsonValue&, const std::string&)) {
    const JsonValue* list = FindField(input, key);
    if (list == nullptr || !list->IsArray())
      return InvalidArgumentError(StrCat(Quoted(key), " must be an array"));
    for (rapidjson::SizeType index = 0; index < list->Size(); ++index) {
      const std::string place = StrCat(key, "[", index, "]");
      if (!(*list)[index].IsObject()) return InvalidArgumentError(place + ": must be an object");
      ZR_RETURN_IF_ERROR(WithContext(place, (this->*read)((*list)[index], place)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadMatrix() {
    if (selection_.durations == nullptr) return absl::OkStatus();
    ZR_ASSIGN_OR_RETURN(imported_.spec.travel_times,
                        ReadJsonMatrix(*selection_.durations, selection_.durations_path));
    imported_.annotations.positions.resize(imported_.spec.travel_times.size);
    return absl::OkStatus();
  }

  struct Place {
    std::optional<Location> location;  // Absent if the object names no such place.
    std::optional<Position> position;
  };

  absl::StatusOr<Place> ReadPlace(const JsonValue& object, std::string_view key) {
    Place place;
    const JsonValue* pair = FindList(object, key);
    if (pair != nullptr) {
      place.position = ReadJsonPosition(*pair);
      // Beside a matrix it is only for show, and may be a point on a plane.
      if (!place.position && !has_matrix())
        return InvalidArgumentError(StrCat(Quoted(key), " must be [longitude, latitude]"));
    }
    const std::string index_key = StrCat(key, "_index");
    if (pair == nullptr && FindField(object, index_key) == nullptr) return place;
    if (!has_matrix()) {
      if (!place.position)
        return InvalidArgumentError(StrCat(Quoted(index_key), " needs a matrix"));
      place.location = locations_.LocationOf(*place.position);
      return place;
    }
    const int size = imported_.spec.travel_times.size;
    const uint64_t row = WholeField(object, index_key).value_or(size);
    if (row >= static_cast<uint64_t>(size)) {
      return InvalidArgumentError(
          StrCat(Quoted(index_key), " must be a row of the matrix, from 0 to ", size - 1));
    }
    place.location = static_cast<Location>(row);
    if (place.position) imported_.annotations.positions[row] = place.position;
    return place;
  }

  absl::Status ReadVehicle(const JsonValue& object, const std::string& place) {
    Vehicle& vehicle = imported_.spec.vehicles.emplace_back();
    ZR_ASSIGN_OR_RETURN(vehicle.id, ReadId(object));
    imported_.origins.vehicles.push_back({vehicle.id, place});
    ZR_ASSIGN_OR_RETURN(const Place start, ReadPlace(object, "start"));
    ZR_ASSIGN_OR_RETURN(const Place end, ReadPlace(object, "end"));
    vehicle.start_location =
        start.location.value_or(Location());  // CheckVroomSupport requires one.
    vehicle.end_location = end.location;
    vehicle.open_end = !end.location;
    ZR_ASSIGN_OR_RETURN(vehicle.capacity,
                        ReadAmount(object, "capacity", selection_.dimension, kInfinity));
    TimeWindow hours = {0, kInfinity};
    if (const JsonValue* window = FindList(object, "time_window")) {
      ZR_ASSIGN_OR_RETURN(hours, ReadWindow(*window));
    }
    vehicle.departure_seconds = hours.earliest_seconds;
    vehicle.shift_seconds = hours.latest_seconds - hours.earliest_seconds;
    return absl::OkStatus();
  }

  absl::Status ReadJob(const JsonValue& object, const std::string& place) {
    Stop& stop = imported_.spec.stops.emplace_back();
    ZR_ASSIGN_OR_RETURN(stop.id, ReadId(object));
    imported_.origins.stops.push_back({stop.id, place});
    if (const auto name = TextField(object, "description"); name.ok())
      imported_.annotations.names[stop.id] = *name;
    ZR_ASSIGN_OR_RETURN(const Place where, ReadPlace(object, "location"));
    if (!where.location) return InvalidArgumentError(R"(needs a "location" or a "location_index")");
    stop.location = *where.location;
    stop.position = where.position;
    ZR_ASSIGN_OR_RETURN(stop.service_seconds, NumberOr(object, "service", 0));
    const std::string_view load_key =
        selection_.loads_are_pickups ? "pickup" : DeliveryKeyOf(object);
    ZR_ASSIGN_OR_RETURN(stop.load, ReadAmount(object, load_key, selection_.dimension, 0));
    ZR_ASSIGN_OR_RETURN(stop.prize, NumberOr(object, "priority", 0));
    if (stop.prize < 0 || stop.prize > 100)
      return InvalidArgumentError(R"("priority" must be from 0 to 100)");
    const JsonValue* windows = FindList(object, "time_windows");
    if (windows == nullptr) return absl::OkStatus();
    if (!windows->IsArray() || !(*windows)[0].IsArray())
      return InvalidArgumentError(R"("time_windows" must be [[start, end]])");
    ZR_ASSIGN_OR_RETURN(stop.window, ReadWindow((*windows)[0]));
    return absl::OkStatus();
  }

  // VROOM wants the most priority, and then the most jobs. So a point of priority outweighs all
  // jobs.
  void RankByPriority() {
    double weight = 10;
    while (weight <= Size(imported_.spec.stops)) weight *= 10;
    for (Stop& stop : imported_.spec.stops) stop.prize = weight * stop.prize + 1;
  }

  // VROOM's vehicles may be free for ever, but a shift has a limit. Where windows count from the
  // epoch, such a vehicle therefore leaves later, though early enough to lose no job by it.
  absl::Status BoundShifts() {
    // Longer legs stand for closed roads.
    const double longest_leg = std::min(imported_.spec.travel_times.LongestLeg(), kDay);
    double work = longest_leg;
    for (const Stop& stop : imported_.spec.stops) work += longest_leg + stop.service_seconds;
    for (int index = 0; index < Size(imported_.spec.vehicles); ++index) {
      Vehicle& vehicle = imported_.spec.vehicles[index];
      if (vehicle.shift_seconds <= kMaxDurationSeconds) continue;
      const TimeWindow hours = {vehicle.departure_seconds,
                                vehicle.departure_seconds + vehicle.shift_seconds};
      const auto [first, last] = BusyPeriod(hours);
      if (last - hours.earliest_seconds > kFarOff)
        vehicle.departure_seconds = std::max(hours.earliest_seconds, first - work);
      if (last > vehicle.departure_seconds + kMaxDurationSeconds) {
        return InvalidArgumentError(
            StrCat("vehicles[", index, "]: has windows to meet at ", static_cast<int64_t>(first),
                   " and at ", static_cast<int64_t>(last), ", but a shift lasts at most ",
                   kMaxDurationSeconds, " s; count all windows from the same moment"));
      }
      vehicle.shift_seconds =
          std::min(hours.latest_seconds - vehicle.departure_seconds, kMaxDurationSeconds);
    }
    // As in VROOM, a vehicle leaves at any time within its hours.
    for (Vehicle& vehicle : imported_.spec.vehicles) {
      const double end = vehicle.departure_seconds + vehicle.shift_seconds;
      const double last_opening = BusyPeriod({vehicle.departure_seconds, end}).latest_seconds;
      if (last_opening <= vehicle.departure_seconds) continue;
      vehicle.latest_departure_seconds = last_opening;
      if (vehicle.shift_seconds < kMaxDurationSeconds) vehicle.latest_end_seconds = end;
    }
    return absl::OkStatus();
  }

  // The period within `hours` in which windows tie a vehicle down. It ends when the last opens, and
  // begins when the first closes or, of those that open near the last, when the first opens.
  TimeWindow BusyPeriod(const TimeWindow& hours) const {
    std::vector<TimeWindow> windows;
    double last = hours.earliest_seconds;
    for (const Stop& stop : imported_.spec.stops) {
      const auto [opens, closes] = stop.window;
      if (opens > std::min(hours.latest_seconds, kMaxClockSeconds) ||
          closes < hours.earliest_seconds)
        continue;
      windows.push_back(stop.window);
      last = std::max(last, opens);
    }
    double first = last;
    for (const auto& [opens, closes] : windows)
      first = std::min(first, last - opens < kFarOff ? opens : closes);
    return {first, last};
  }

  // Moments further apart than this count from different origins.
  static constexpr double kFarOff = kMaxDurationSeconds / 2;

  VroomSelection selection_;
  // VROOM counts no vehicles.
  ImportedProblem imported_{.spec = {.kind = ProblemKind::kFleet, .goal = Goal::kLeastTime}};
  PositionLocations locations_;
};

}  // namespace

bool SeemsVroom(std::string_view json) {
  static const LazyRE2 kKey = {R"re("(?:jobs|shipments)"\s*:)re"};
  return RE2::PartialMatch(json, *kKey);
}

absl::StatusOr<ImportedProblem> ParseVroomFile(std::string_view json,
                                               std::optional<double> km_per_hour) {
  ZR_ASSIGN_OR_RETURN(const rapidjson::Document input, ParseJson(json));
  ZR_ASSIGN_OR_RETURN(VroomSelection selection, CheckVroomSupport(input));
  return VroomReader(std::move(selection)).Read(input, km_per_hour);
}

}  // namespace zoneroute
