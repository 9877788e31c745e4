#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/formats/sheets/worksheet.h"

namespace zoneroute {

// Whether JSON has a key that only VROOM's input does.
bool SeemsVroom(std::string_view json);

// VROOM's input. A key that would change the answer, and that zoneroute has no feature for, is an
// error that names it. `km_per_hour` is for a file with no matrix.
absl::StatusOr<Worksheet> ParseVroomFile(std::string_view json, std::optional<double> km_per_hour);

}  // namespace zoneroute
