#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/matrix/matrix_lines.h"

namespace zoneroute {

// The part of a grid that is mostly times, with the labels to its left. Its first row may still be
// a header of numbers.
struct TimeBlock {
  std::vector<const GridLine*> rows;  // At least one, and not the totals.
  int left = 0;                       // The first column that is not blank.
  int right = 0;                      // After the last column of times.
  int end = 0;                        // After the column of totals, or else `right`.

  const GridLine* totals_row = nullptr;
  std::optional<int> totals_column;
  std::vector<std::string> notices;  // On those two.
};

// Absent if no cell is a time. Totals are known by their label or by adding up.
std::optional<TimeBlock> FindTimeBlock(std::span<const GridLine> lines);

}  // namespace zoneroute
