#pragma once

#include <algorithm>
#include <chrono>
#include <future>
#include <string_view>

#include "console/progress_bar.h"
#include "core/base/deadline.h"

namespace zoneroute {

// The result of `work`. If that takes more than a moment, a bar fills in about the `seconds` that
// it is expected to take.
template <typename Work>
auto WithProgress(std::string_view task, double seconds, Work work) {
  constexpr double kMoment = 0.3;
  if (!(seconds >= kMoment)) return work();
  const Clock::time_point start = Clock::now();
  auto result = std::async(std::launch::async, work);
  if (result.wait_for(std::chrono::duration<double>(kMoment)) == std::future_status::ready)
    return result.get();
  ProgressBar bar;
  do {
    bar.Show(task, std::min(0.99, SecondsSince(start) / seconds));
  } while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready);
  return result.get();
}

}  // namespace zoneroute
