#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/ranges.h"
#include "io/table/csv_records.h"

namespace zoneroute {

// A row of a CSV grid, before it is known whether it holds times, labels or a note.
struct GridLine {
  // Blank beyond either end.
  std::string_view Cell(int column) const {
    return column >= 0 && column < Size(cells) ? std::string_view(cells[column]) : "";
  }
  // Whether the cell could be a travel time, or a word for no road.
  bool IsTime(int column) const {
    return column >= 0 && column < Size(values) && !std::isnan(values[column]);
  }
  int CountTimes() const;
  // An error that begins with this line's number.
  absl::Status Error(std::string_view fault) const;

  int number = 0;
  Cells cells;                 // The last is not blank.
  std::vector<double> values;  // By cell, in no particular unit. NaN where there is no time.
};

struct GridLines {
  char separator = ',';
  std::vector<GridLine> lines;  // Without the empty ones.
};

// Cells may be separated by commas, semicolons, tabs, bars or spaces. Fails on a stray quote, and
// as soon as the text proves too large for a matrix.
absl::StatusOr<GridLines> SplitGridLines(std::string_view text);

}  // namespace zoneroute
