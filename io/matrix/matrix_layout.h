#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "io/matrix/matrix_lines.h"

namespace zoneroute {

// Where a matrix stands among a grid's titles, labels, totals, remarks and footnotes.
struct GridLayout {
  // These have an entry for each place, in the same order.
  std::vector<const GridLine*> rows;
  std::vector<int> columns;
  std::vector<std::string> labels;  // Distinct, or none.

  Cells headings;                    // By column of the file. Empty if there is no header.
  std::vector<std::string> notices;  // On totals that were left out.
};

// Text around the matrix is left out. So is a last row or column of totals, but any other numbers
// that have no place in a square are an error that names their line.
absl::StatusOr<GridLayout> FindGridLayout(std::span<const GridLine> lines);

}  // namespace zoneroute
