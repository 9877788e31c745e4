#pragma once

#include <cstdint>

#include "absl/status/status.h"

namespace zoneroute {

// Prints a generated request in proto JSON. It names the shipped policy, since no policy knows its
// depot.
absl::Status RunExample(int stop_count, uint64_t seed);

}  // namespace zoneroute
