#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace zoneroute {

using Cells = std::vector<std::string>;

inline constexpr size_t kMaxRecordCells = 16'384;     // The width of a spreadsheet.
inline constexpr size_t kMaxRecordBytes = 768 << 10;  // Room for the labels of the largest matrix.

// Takes one record and its line end off the front of `text`. Cells are unquoted and trimmed.
//
// On an error it takes only the first line. A record past the limits above is OUT_OF_RANGE. A stray
// quote, which would swallow the rows below, is INVALID_ARGUMENT, and so is a record in which
// dozens of cells span lines.
absl::StatusOr<Cells> TakeRecord(std::string_view& text, char separator);

// The line ends in `before` that its remainder `after` no longer has.
int CountLinesTaken(std::string_view before, std::string_view after);

bool IsBlank(std::span<const std::string> cells);

}  // namespace zoneroute
