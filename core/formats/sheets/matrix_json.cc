#include "core/formats/sheets/matrix_json.h"

#include <cmath>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/earth.h"
#include "core/formats/sheets/matrix_cells.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

std::vector<MatrixFile::Waypoint> ReadWaypoints(const JsonValue& answer, std::string_view key) {
  std::vector<MatrixFile::Waypoint> waypoints;
  const JsonValue* list = FindField(answer, key);
  if (list == nullptr || !list->IsArray()) return {};
  for (const JsonValue& waypoint : list->GetArray()) {
    const JsonValue* location = FindField(waypoint, "location");
    const auto position = location == nullptr ? std::nullopt : ReadJsonPosition(*location);
    if (!position) return {};
    waypoints.push_back({*position, NumberField(waypoint, "distance").value_or(0) / 1000});
  }
  return waypoints;
}

}  // namespace

absl::StatusOr<MatrixFile> ParseOsrmTable(std::string_view text) {
  ZR_ASSIGN_OR_RETURN(const rapidjson::Document answer, ParseJson(text));
  if (const std::string_view code = TextField(answer, "code").value_or("Ok");
      FoldId(code) != "ok") {
    return InvalidArgumentError(StrCat("holds OSRM's error ", Quoted(code), ", and no table"));
  }
  const JsonValue* rows = answer.IsArray() ? &answer : FindField(answer, "durations");
  if (rows == nullptr)
    return InvalidArgumentError(R"(has no "durations"; ask OSRM for annotations=duration)");
  MatrixFile file{.waypoints = ReadWaypoints(answer, "sources")};
  ZR_ASSIGN_OR_RETURN(file.times, ReadJsonMatrix(*rows, "durations"));
  const auto destinations = ReadWaypoints(answer, "destinations");
  const auto same = [](const MatrixFile::Waypoint& a, const MatrixFile::Waypoint& b) {
    return a.position.latitude == b.position.latitude &&
           a.position.longitude == b.position.longitude;
  };
  if (Size(file.waypoints) != file.times.size) file.waypoints.clear();
  if (file.waypoints.empty() || destinations.empty() ||
      absl::c_equal(file.waypoints, destinations, same)) {
    return file;
  }
  return InvalidArgumentError("has other destinations than sources; ask OSRM for all of both");
}

absl::StatusOr<TravelMatrix> ReadJsonMatrix(const JsonValue& rows, std::string_view path) {
  if (!rows.IsArray()) return InvalidArgumentError(StrCat(path, " must be an array of rows"));
  ZR_RETURN_IF_ERROR(CheckMatrixSize(rows.Size()));
  TravelMatrix matrix{.size = static_cast<int>(rows.Size())};
  for (int from = 0; from < matrix.size; ++from) {
    const JsonValue& row = rows[from];
    if (!row.IsArray() || row.Size() != rows.Size()) {
      return InvalidArgumentError(
          StrCat(path, "[", from, "] must have ", matrix.size, " cells, one for each row"));
    }
    for (int to = 0; to < matrix.size; ++to) {
      const JsonValue& cell = row[to];
      const double seconds = cell.IsNumber() ? cell.GetDouble() : kInfinity;
      if (!cell.IsNull() && (!cell.IsNumber() || std::isnan(seconds) || seconds < 0 ||
                             seconds > kMaxDurationSeconds)) {
        return InvalidArgumentError(StrCat(path, "[", from, "][", to, "] must be from 0 to ",
                                           kMaxDurationSeconds,
                                           " seconds, or null where there is no road"));
      }
      matrix.seconds.push_back(seconds);
    }
  }
  return matrix;
}

std::optional<Position> ReadJsonPosition(const JsonValue& value) {
  if (!value.IsArray() || value.Size() != 2 || !value[0].IsNumber() || !value[1].IsNumber())
    return std::nullopt;
  return PositionOnEarth(value[1].GetDouble(), value[0].GetDouble());
}

}  // namespace zoneroute
