#pragma once

#include <algorithm>
#include <limits>

#include "absl/functional/function_ref.h"

#include "core/base/deadline.h"

namespace zoneroute {

// The least of a few runs, since the first loads kernels and fills pools.
inline double WarmSecondsOf(absl::FunctionRef<void()> work) {
  constexpr int kRuns = 4;
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < kRuns; ++run) {
    const Clock::time_point start = Clock::now();
    work();
    least = std::min(least, SecondsSince(start));
  }
  return least;
}

}  // namespace zoneroute
