#include "io/matrix/matrix_grid.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "io/matrix/matrix_cells.h"
#include "io/matrix/matrix_layout.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// A title, the corner, a footnote or a column of units may be all that tells of another unit.
absl::Status RefuseUnitInNotes(std::span<const GridLine> lines, const GridLayout& layout) {
  const int last_column = std::ranges::max(layout.columns);
  const auto is_heading = [&](const std::string& cell) {
    return absl::c_any_of(layout.columns, [&](int column) {
      return column < Size(layout.headings) && layout.headings[column] == cell;
    });
  };
  for (const GridLine& line : lines) {
    const bool is_row = absl::c_linear_search(layout.rows, &line);
    for (int column = is_row ? last_column + 1 : 0; column < Size(line.cells); ++column) {
      const std::string& cell = line.cells[column];
      // A remark of several words is about its own place.
      if (line.IsTime(column) || (is_row && absl::StrContains(cell, ' '))) continue;
      const absl::Status status = RefuseOtherUnit(cell);
      if (!status.ok() && !is_heading(cell)) return line.Error(status.message());
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<TravelMatrix> ReadTimes(const GridLayout& layout, char separator, double unit) {
  NumberStyle style(separator);
  for (const GridLine* row : layout.rows) {
    for (const int column : layout.columns) style.Observe(row->Cell(column));
  }
  const int size = Size(layout.rows);
  TravelMatrix times{size, std::vector<double>(static_cast<size_t>(size) * size)};
  for (int from = 0; from < size; ++from) {
    const GridLine& row = *layout.rows[from];
    for (int to = 0; to < size; ++to) {
      const int column = layout.columns[to];
      const std::string_view cell = row.Cell(column);
      // The diagonal plays no part, and may be blank or crossed out.
      if (from == to && cell.find_first_of("0123456789") == std::string_view::npos) continue;
      const absl::StatusOr<double> seconds = ParseTravelTime(cell, unit, style);
      if (!seconds.ok()) {
        const bool is_named = column < Size(layout.headings);
        return row.Error(StrCat(Quoted(cell), " in column ",
                                is_named ? Quoted(layout.headings[column]) : StrCat(column + 1),
                                " ", seconds.status().message()));
      }
      times.seconds[from * size + to] = *seconds;
    }
  }
  return times;
}

}  // namespace

absl::StatusOr<MatrixFile> ParseMatrixGrid(std::string_view text, std::optional<double> unit) {
  ZR_ASSIGN_OR_RETURN(const GridLines grid, SplitGridLines(text));
  ZR_ASSIGN_OR_RETURN(GridLayout layout, FindGridLayout(grid.lines));
  ZR_RETURN_IF_ERROR(CheckMatrixSize(layout.rows.size()));
  if (!unit) ZR_RETURN_IF_ERROR(RefuseUnitInNotes(grid.lines, layout));
  ZR_ASSIGN_OR_RETURN(TravelMatrix times, ReadTimes(layout, grid.separator, unit.value_or(1)));
  return MatrixFile{.times = std::move(times),
                    .labels = std::move(layout.labels),
                    .unit_is_assumed = !unit,
                    .notices = std::move(layout.notices)};
}

}  // namespace zoneroute
