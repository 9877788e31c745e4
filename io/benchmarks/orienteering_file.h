#pragma once

#include <string_view>

#include "absl/status/statusor.h"

#include "core/model/problem_spec.h"

namespace zoneroute {

// Reads a team orienteering instance in the format of Chao's or of Dang's benchmark: the lines `n`,
// `m` and `tmax`, each with its value, and then `x y prize` for each of the n points. The first is
// the start and the last the end; the others become stops, with their places in the list as ids.
//
// Cells may be separated by spaces, tabs, semicolons or commas. Where they are not separated by
// commas, a comma in a number is its decimal point. Lines above the header, and empty ones, are
// passed over. INVALID_ARGUMENT names the line.
absl::StatusOr<ProblemSpec> ParseOrienteeringFile(std::string_view text);

// Whether it has a line for `tmax`.
bool SeemsOrienteeringFile(std::string_view text);

}  // namespace zoneroute
