#include "io/matrix/matrix_json.h"

#include <array>
#include <cmath>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "io/cells/earth.h"
#include "io/cells/id_index.h"
#include "io/matrix/matrix_cells.h"
#include "io/matrix/matrix_labels.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using Waypoints = std::vector<MatrixFile::Waypoint>;

// Where routing engines put their rows of seconds.
constexpr std::array<std::string_view, 6> kPathsOfRows = {
    "durations",                     // OSRM, openrouteservice and Mapbox.
    "sources_to_targets.durations",  // Valhalla, when it is not verbose.
    "sources_to_targets",            // Valhalla.
    "times",                         // GraphHopper.
    "solution.times",                // GraphHopper, from its batch service.
    "rows",                          // Google's Distance Matrix.
};

// `path` is keys that are separated by dots.
const JsonValue* FindPath(const JsonValue& root, std::string_view path) {
  const JsonValue* value = &root;
  for (const std::string_view key : absl::StrSplit(path, '.')) {
    if (value != nullptr) value = FindField(*value, key);
  }
  return value;
}

// Valhalla's and Google's cells are objects. Null if it has no time and does not say why.
const JsonValue* TimeIn(const JsonValue& cell) {
  static const JsonValue kNoRoad;
  if (!cell.IsObject()) return &cell;
  for (const std::string_view path : {"time", "duration_in_traffic.value", "duration.value"}) {
    if (const JsonValue* time = FindPath(cell, path)) return time;
  }
  const bool is_closed =
      cell.HasMember("time") || TextField(cell, "status").value_or("") == "ZERO_RESULTS";
  return is_closed ? &kNoRoad : nullptr;
}

// Python writes a missing value as NaN, and R as "NA".
std::optional<double> ReadSeconds(const JsonValue& cell, double unit) {
  const JsonValue* time = TimeIn(cell);
  if (time == nullptr) return std::nullopt;
  if (time->IsNull()) return kInfinity;
  if (time->IsString()) {
    const absl::StatusOr<double> seconds = ParseTravelTime(TextOf(*time), unit, NumberStyle());
    return seconds.ok() ? std::optional(*seconds) : std::nullopt;
  }
  if (!time->IsNumber() || time->GetDouble() < 0) return std::nullopt;
  return OrNoRoad(time->GetDouble() * unit);
}

std::optional<MatrixFile::Waypoint> ReadWaypoint(const JsonValue& object) {
  const JsonValue* pair = FindField(object, "location");
  const std::optional<Position> position =
      pair != nullptr ? ReadJsonPosition(*pair)
                      : PositionOnEarth(NumberField(object, "lat").value_or(kInfinity),
                                        NumberField(object, "lon").value_or(kInfinity));
  if (!position) return std::nullopt;
  MatrixFile::Waypoint waypoint{*position};
  for (const std::string_view key : {"distance", "snapped_distance"}) {
    if (const auto metres = NumberField(object, key); metres.ok())
      waypoint.moved_km = *metres / 1000;
  }
  return waypoint;
}

// None unless all are known.
Waypoints ReadWaypoints(const JsonValue& answer, std::string_view key) {
  Waypoints waypoints;
  const JsonValue* list = FindField(answer, key);
  if (list == nullptr || !list->IsArray()) return {};
  // Older versions of Valhalla wrap the list in another.
  if (list->Size() == 1 && (*list)[0].IsArray()) list = &(*list)[0];
  for (const JsonValue& object : list->GetArray()) {
    const std::optional<MatrixFile::Waypoint> waypoint = ReadWaypoint(object);
    if (!waypoint) return {};
    waypoints.push_back(*waypoint);
  }
  return waypoints;
}

absl::Status RefuseEngineError(const JsonValue& answer) {
  if (const std::string_view code = TextField(answer, "code").value_or("Ok"); FoldId(code) != "ok")
    return InvalidArgumentError(StrCat("holds OSRM's error ", Quoted(code), ", and no table"));
  for (const std::string_view path : {"error", "error.message", "error_message", "message"}) {
    if (const JsonValue* error = FindPath(answer, path); error != nullptr && error->IsString())
      return InvalidArgumentError(
          StrCat("holds the error ", Quoted(TextOf(*error)), ", and no table"));
  }
  return InvalidArgumentError(
      R"(has no "durations" or "times"; ask OSRM for annotations=duration, )"
      R"(or pandas for orient="split")");
}

absl::StatusOr<MatrixFile> ReadEngineAnswer(const JsonValue& answer, std::optional<double> unit) {
  const auto* const path = absl::c_find_if(kPathsOfRows, [&](std::string_view candidate) {
    const JsonValue* rows = FindPath(answer, candidate);
    return rows != nullptr && rows->IsArray() && !rows->Empty();
  });
  if (path == kPathsOfRows.end() || FoldId(TextField(answer, "code").value_or("ok")) != "ok")
    return RefuseEngineError(answer);
  if (unit.value_or(1) != 1)
    return InvalidArgumentError("is a routing engine's JSON, whose times are always seconds");
  MatrixFile file{.waypoints = ReadWaypoints(answer, "sources")};
  ZR_ASSIGN_OR_RETURN(file.times, ReadJsonMatrix(*FindPath(answer, *path), *path));
  if (Size(file.waypoints) != file.times.size) file.waypoints.clear();
  const auto same = [](const MatrixFile::Waypoint& a, const MatrixFile::Waypoint& b) {
    return a.position.latitude == b.position.latitude &&
           a.position.longitude == b.position.longitude;
  };
  for (const std::string_view key : {"destinations", "targets"}) {
    const Waypoints ends = ReadWaypoints(answer, key);
    if (!file.waypoints.empty() && !ends.empty() && !absl::c_equal(file.waypoints, ends, same))
      return InvalidArgumentError(StrCat("has other ", key, " than sources; ask for all of both"));
  }
  return file;
}

// Empty unless it has `size` labels.
std::vector<std::string> ReadLabels(const JsonValue& frame, std::string_view key, int size) {
  std::vector<std::string> labels;
  const JsonValue* list = FindField(frame, key);
  if (list == nullptr || !list->IsArray()) return {};
  for (const JsonValue& label : list->GetArray()) {
    if (label.IsString()) labels.emplace_back(TextOf(label));
    if (label.IsInt64()) labels.push_back(StrCat(label.GetInt64()));
  }
  return Size(labels) == size ? labels : std::vector<std::string>();
}

absl::Status ReadFrameLabels(const JsonValue& frame, MatrixFile& file) {
  const std::vector<std::string> above = ReadLabels(frame, "columns", file.times.size);
  const std::vector<std::string> beside = ReadLabels(frame, "index", file.times.size);
  const auto labels = beside.empty() || beside == above ? above : ChooseLabels(above, beside);
  if (!labels)
    return InvalidArgumentError(R"("columns" must list the places in the order of "index")");
  file.labels = *labels;
  IdIndex index;
  for (const std::string& label : file.labels) {
    if (!index.Add(label, 0))
      return InvalidArgumentError(StrCat("the label ", Quoted(label), " is used twice"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<MatrixFile> ParseMatrixJson(std::string_view text, std::optional<double> unit) {
  ZR_ASSIGN_OR_RETURN(const rapidjson::Document json, ParseJson(text));
  const JsonValue* rows = json.IsArray() ? &json : FindField(json, "data");
  if (rows == nullptr) return ReadEngineAnswer(json, unit);
  MatrixFile file{.unit_is_assumed = !unit};
  ZR_ASSIGN_OR_RETURN(file.times,
                      ReadJsonMatrix(*rows, json.IsArray() ? "rows" : "data", unit.value_or(1)));
  ZR_RETURN_IF_ERROR(ReadFrameLabels(json, file));
  return file;
}

absl::StatusOr<TravelMatrix> ReadJsonMatrix(const JsonValue& rows, std::string_view path,
                                            double unit) {
  if (!rows.IsArray()) return InvalidArgumentError(StrCat(path, " must be an array of rows"));
  ZR_RETURN_IF_ERROR(CheckMatrixSize(rows.Size()));
  TravelMatrix matrix{.size = static_cast<int>(rows.Size())};
  for (int from = 0; from < matrix.size; ++from) {
    const JsonValue* elements = FindField(rows[from], "elements");  // As Google has a row.
    const JsonValue& row = elements != nullptr ? *elements : rows[from];
    if (!row.IsArray() || row.Size() != rows.Size()) {
      return InvalidArgumentError(StrCat(path, "[", from, "] must have ", matrix.size,
                                         " cells in an array, one for each row"));
    }
    for (int to = 0; to < matrix.size; ++to) {
      const std::optional<double> seconds = ReadSeconds(row[to], unit);
      if (!seconds) {
        return InvalidArgumentError(StrCat(path, "[", from, "][", to,
                                           "] must be a time of 0 or more, or null for no road"));
      }
      matrix.seconds.push_back(*seconds);
    }
  }
  return matrix;
}

std::optional<Position> ReadJsonPosition(const JsonValue& value) {
  if (!value.IsArray() || value.Size() < 2 || !value[0].IsNumber() || !value[1].IsNumber())
    return std::nullopt;
  return PositionOnEarth(value[1].GetDouble(), value[0].GetDouble());
}

}  // namespace zoneroute
