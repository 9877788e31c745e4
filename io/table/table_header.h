#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "io/table/csv_records.h"

namespace zoneroute {

struct TableHeader {
  char separator = ',';
  Cells cells;   // In a table with no header, as many blanks as its rows have cells.
  int line = 0;  // From 1, or 0 if there is no header.
  size_t offset = 0;
  size_t body_offset = 0;
};

// Finds the header among the first lines of a CSV file: the line with the most cells that
// `is_known`. If no line is plainly such, it is the first that is as wide as the rows and holds no
// number. Fails only on a line that is past the limits of a record.
absl::StatusOr<TableHeader> FindHeader(std::string_view text,
                                       absl::FunctionRef<bool(std::string_view)> is_known);

}  // namespace zoneroute
