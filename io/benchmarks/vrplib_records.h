#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"

namespace zoneroute {

// A file in the syntax of TSPLIB and VRPLIB, with no meaning given to it yet. Names are in upper
// case.
struct VrplibRecords {
  struct Row {
    int line = 0;
    std::vector<double> cells;
  };

  absl::btree_map<std::string, std::string> specifications;  // From lines of `NAME : value`.
  absl::btree_map<std::string, std::vector<Row>> sections;   // From `NAME_SECTION` and its rows.
};

// Cells may be separated by spaces, tabs, semicolons or commas. A comma between digits is a decimal
// mark in a row that has another separator. A title, empty lines and comments after `#` are
// ignored. INVALID_ARGUMENT names the line.
absl::StatusOr<VrplibRecords> ParseVrplibRecords(std::string_view text);

}  // namespace zoneroute
