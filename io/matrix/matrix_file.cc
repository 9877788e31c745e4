#include "io/matrix/matrix_file.h"

#include <array>
#include <cmath>
#include <limits>

#include "absl/algorithm/container.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "io/cells/id_index.h"
#include "io/matrix/matrix_cells.h"
#include "io/matrix/matrix_grid.h"
#include "io/matrix/matrix_json.h"
#include "io/table/table_cells.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

enum PairColumn : uint8_t { kFrom, kTo, kTime };

// A footnote, a row of units, or one of totals.
bool IsNote(const Table::Row& row) {
  return row.cells[kTo].empty() &&
         (row.cells[kFrom].empty() || row.cells[kTime].empty() || MeansTotal(row.cells[kFrom]));
}

absl::StatusOr<MatrixFile> ReadPairs(const Table& table, std::optional<double> unit) {
  MatrixFile file{.unit_is_assumed = !unit};
  IdIndex index;
  NumberStyle style(table.separator());
  ZR_RETURN_IF_ERROR(table.ForEachRowUntilError([&](const Table::Row& row) {
    if (IsNote(row))
      return unit ? absl::OkStatus()
                  : RefuseOtherUnit(StrCat(row.cells[kFrom], " ", row.cells[kTime]));
    for (const int column : {kFrom, kTo}) {
      ZR_ASSIGN_OR_RETURN(const std::string id, ReadCell(table, row, column, ParseId));
      if (index.Add(id, Size(file.labels))) file.labels.push_back(id);
    }
    style.Observe(row.cells[kTime]);
    return CheckMatrixSize(file.labels.size());
  }));

  const int size = Size(file.labels);
  if (size == 0) return InvalidArgumentError("holds no matrix");
  file.times = {size, std::vector(static_cast<size_t>(size) * size,
                                  std::numeric_limits<double>::quiet_NaN())};
  const auto parse = [&](std::string_view cell) {
    return ParseTravelTime(cell, unit.value_or(1), style);
  };
  ZR_RETURN_IF_ERROR(table.ForEachRowUntilError([&](const Table::Row& row) -> absl::Status {
    if (IsNote(row)) return absl::OkStatus();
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

absl::StatusOr<MatrixFile> ParseAnyForm(const std::string& text, std::optional<double> unit) {
  if (SeemsJson(text)) return ParseMatrixJson(text, unit);
  const std::array<Table::Column, 3> columns = {{
      {"from", "from_id", "origin", "origin_id", "source", "from_index", "Var1", "level_0", "von"},
      {"to", "to_id", "destination", "destination_id", "target", "to_index", "Var2", "level_1",
       "nach"},
      {"seconds", "minutes", "duration", "time", "travel", "travel_time", "total_time",
       "drive_time", "value", "travel_time_p50", "sekunden", "minuten"},
  }};
  const absl::StatusOr<Table> pairs = Table::Parse(text, columns);
  if (!pairs.ok() || !pairs->Has(kFrom) || !pairs->Has(kTo)) return ParseMatrixGrid(text, unit);
  ZR_RETURN_IF_ERROR(pairs->RequireAny({kTime}));
  if (const std::optional<double> named = UnitOf(pairs->HeadingOf(kTime))) unit = named;
  if (!unit) ZR_RETURN_IF_ERROR(RefuseOtherUnit(StrCat(pairs->Title(), pairs->HeadingOf(kTime))));
  return ReadPairs(*pairs, unit);
}

}  // namespace

absl::StatusOr<MatrixFile> ParseMatrixFile(const std::string& text, std::optional<double> unit) {
  ZR_ASSIGN_OR_RETURN(MatrixFile file, ParseAnyForm(text, unit));
  TravelMatrix& times = file.times;
  for (int place = 0; place < times.size; ++place) times.seconds[place * times.size + place] = 0;
  // A missing value may be a gap in the data, and no closure.
  if (const auto closed = absl::c_count(times.seconds, kInfinity); closed > 0)
    file.notices.push_back(StrCat("The matrix has no road in ", closed, " of its cells."));
  return file;
}

}  // namespace zoneroute
