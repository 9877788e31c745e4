#pragma once

#include <cstdint>

#include "core/model/problem_spec.h"
#include "core/model/violations.h"

namespace zoneroute {

// The checks that need only counts, so that an oversized request is refused before it is copied.
void ValidateSizes(int64_t stops, int64_t locations, int64_t cells, Violations& violations);
void ValidateFleetSize(int64_t vehicles, Violations& violations);

// Every check on a spec, those above included. O(stops + cells).
void Validate(const ProblemSpec& spec, Violations& violations);

}  // namespace zoneroute
