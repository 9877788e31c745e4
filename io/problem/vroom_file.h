#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

#include "io/problem/imported_problem.h"

namespace zoneroute {

// Whether JSON has a key that only VROOM's input does.
bool SeemsVroom(std::string_view json);

// VROOM's input. Keys that would change the answer, and that zoneroute has no feature for, are an
// error that names them all. `km_per_hour` is for a file with no matrix.
absl::StatusOr<ImportedProblem> ParseVroomFile(std::string_view json,
                                               std::optional<double> km_per_hour);

}  // namespace zoneroute
