#pragma once

#include <string_view>

#include "absl/status/statusor.h"

#include "core/model/problem_spec.h"

namespace zoneroute {

// Reads a vehicle routing instance in the VRPLIB format, as docs/files.md describes it. Every stop
// is required, and the goal is the least travel. INVALID_ARGUMENT names the line or the keyword,
// also for a keyword that it does not support.
absl::StatusOr<ProblemSpec> ParseVrplibFile(std::string_view text);

// Whether it has a line for DIMENSION, and one that starts a section.
bool SeemsVrplibFile(std::string_view text);

}  // namespace zoneroute
