#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

#include "io/matrix/matrix_file.h"

namespace zoneroute {

// A CSV with a row for each origin. Labels may stand above it, beside it, or both, and titles,
// remarks, totals and footnotes around those. `unit` is the seconds in a plain number.
absl::StatusOr<MatrixFile> ParseMatrixGrid(std::string_view text, std::optional<double> unit);

}  // namespace zoneroute
