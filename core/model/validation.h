#pragma once

#include <cstdint>

#include "core/model/problem_spec.h"
#include "core/model/violations.h"

namespace zoneroute {

struct ProblemSizes {
  int64_t stops = 0;
  int64_t vehicles = 0;
  int64_t locations = 0;  // With positions, it may be 0.
  int64_t cells = 0;
  int64_t positions = 0;
};

// The checks that need only counts, so that an oversized request is refused before it is copied.
void ValidateSizes(ProblemKind kind, const ProblemSizes& sizes, Violations& violations);

// Every check on a spec, those above included. O(stops + cells).
void Validate(const ProblemSpec& spec, Violations& violations);

}  // namespace zoneroute
