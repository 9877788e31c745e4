#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/matrix/matrix_file.h"
#include "io/stops/stop_table.h"

namespace zoneroute {

// The labels that programs make up, such as 0, 1, 2 in pandas and V1, V2, V3 in R.

// What R makes of a label when it names a column: "X01" of "01", and "High.St" of "High St".
std::string RColumnName(std::string_view label);

// The places' labels, where those above a matrix differ from those beside it because a program made
// up one side. Empty if it made up both, and absent if neither.
std::optional<std::vector<std::string>> ChooseLabels(std::vector<std::string> above,
                                                     std::vector<std::string> beside);

// Removes labels that only count the matrix's rows and that the table does not use, so that the two
// are matched by order. `has_ids` is false if the table's ids are made up too.
void DropUnusedNumbering(std::span<const StopRow> rows, bool has_ids, MatrixFile& matrix);

}  // namespace zoneroute
