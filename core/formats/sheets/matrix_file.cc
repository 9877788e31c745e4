#include "core/formats/sheets/matrix_file.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "re2/re2.h"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/sheets/id_index.h"
#include "core/formats/table_cells.h"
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
      absl::c_equal(file.waypoints, destinations, same))
    return file;
  return InvalidArgumentError("has other destinations than sources; ask OSRM for all of both");
}

enum PairColumn : uint8_t { kFrom, kTo, kTime };

absl::StatusOr<MatrixFile> ReadPairs(const Table& table, double unit) {
  MatrixFile file;
  IdIndex index;
  NumberStyle style(table.separator());
  ZR_RETURN_IF_ERROR(table.ForEachRowUntilError([&](const Table::Row& row) {
    for (const int column : {kFrom, kTo}) {
      ZR_ASSIGN_OR_RETURN(const std::string id, ReadCell(table, row, column, ParseId));
      if (index.Add(id, Size(file.labels))) file.labels.push_back(id);
    }
    style.Observe(row.cells[kTime]);
    return CheckMatrixSize(file.labels.size());
  }));

  const int size = Size(file.labels);
  file.times = {size, std::vector(static_cast<size_t>(size) * size,
                                  std::numeric_limits<double>::quiet_NaN())};
  const auto parse = [&](std::string_view cell) { return ParseTravelTime(cell, unit, style); };
  ZR_RETURN_IF_ERROR(table.ForEachRowUntilError([&](const Table::Row& row) -> absl::Status {
    double& cell = file.times.seconds[index.Find(row.cells[kFrom]).value_or(0) * size +
                                      index.Find(row.cells[kTo]).value_or(0)];
    if (!std::isnan(cell))
      return InvalidArgumentError("repeats the origin and destination of an earlier line");
    ZR_ASSIGN_OR_RETURN(cell, ReadCell(table, row, kTime, parse));
    return absl::OkStatus();
  }));
  for (int place = 0; place < size; ++place) file.times.seconds[place * size + place] = 0;
  const auto absent =
      absl::c_find_if(file.times.seconds, [](double cell) { return std::isnan(cell); });
  if (absent == file.times.seconds.end()) return file;
  const auto cell = absent - file.times.seconds.begin();
  return InvalidArgumentError(StrCat("has no line from ", Quoted(file.labels[cell / size]), " to ",
                                     Quoted(file.labels[cell % size]),
                                     "; where there is no road, write Infinity"));
}

}  // namespace

absl::StatusOr<MatrixFile> ParseMatrixFile(const std::string& text, std::optional<double> unit) {
  if (SeemsJson(text)) {
    if (unit.value_or(1) != 1)
      return InvalidArgumentError("is JSON, whose times are always seconds");
    return ParseOsrmTable(text);
  }
  const std::array<Table::Column, 3> columns = {{
      {"from", "from_id", "origin", "origin_id", "source"},
      {"to", "to_id", "destination", "destination_id", "target"},
      {"seconds", "minutes", "duration", "time", "travel", "travel_time"},
  }};
  const absl::StatusOr<Table> pairs = Table::Parse(text, columns);
  if (!pairs.ok() || !pairs->Has(kFrom) || !pairs->Has(kTo)) return ParseMatrixGrid(text, unit);
  ZR_RETURN_IF_ERROR(pairs->RequireAny({kTime}));
  if (const std::optional<double> named = UnitOf(pairs->HeadingOf(kTime))) unit = named;
  if (!unit) ZR_RETURN_IF_ERROR(RefuseOtherUnit(StrCat(pairs->Title(), pairs->HeadingOf(kTime))));
  ZR_ASSIGN_OR_RETURN(MatrixFile file, ReadPairs(*pairs, unit.value_or(1)));
  file.unit_is_assumed = !unit;
  return file;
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
  const Position position = {value[1].GetDouble(), value[0].GetDouble()};
  const bool on_earth = std::abs(position.latitude) <= 90 && std::abs(position.longitude) <= 180;
  return on_earth ? std::optional(position) : std::nullopt;
}

absl::StatusOr<double> ParseTravelTime(std::string_view cell, double unit,
                                       const NumberStyle& style) {
  constexpr std::array<std::string_view, 4> kNoRoad = {"infinity", "inf", "∞", "null"};
  absl::StatusOr<double> seconds = ParseDuration(cell, unit, style);
  if (seconds.ok() && *seconds >= 0 && *seconds <= kMaxDurationSeconds) return seconds;
  if (absl::c_linear_search(kNoRoad, FoldId(cell))) return kInfinity;
  if (!seconds.ok() && cell.find_first_of("0123456789") != std::string_view::npos) return seconds;
  return InvalidArgumentError("is not a travel time; where there is no road, write Infinity");
}

absl::Status RefuseOtherUnit(std::string_view words) {
  static const LazyRE2 kUnit = {R"((?:^|[^a-z])(minut[a-z]*|mins?|hours|hrs?|ms|\([hm]\)|)"
                                R"(distances?|km|miles|(?:kilo)?met(?:er|re)s)(?:$|[^a-z]))"};
  std::string unit;
  if (!RE2::PartialMatch(FoldId(words), *kUnit, &unit)) return absl::OkStatus();
  return InvalidArgumentError(
      StrCat("speaks of ", unit, "; the cells must be times, and --matrix-unit says in what"));
}

absl::Status CheckMatrixSize(size_t size) {
  if (size <= kMaxLocations) return absl::OkStatus();
  return InvalidArgumentError(
      StrCat("has more than ", kMaxLocations, " places, which is the limit"));
}

}  // namespace zoneroute
