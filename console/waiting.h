#pragma once

#include <algorithm>
#include <chrono>
#include <future>
#include <string_view>

#include "console/progress_bar.h"
#include "core/base/deadline.h"

namespace zoneroute {

// The result of `work`, with a bar that fills in the `seconds` that it is expected to take.
template <typename Work>
auto WithProgress(std::string_view task, double seconds, Work work) {
  if (!(seconds >= 1)) return work();
  const Clock::time_point start = Clock::now();
  auto result = std::async(std::launch::async, work);
  ProgressBar bar;
  while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    bar.Show(task, std::min(0.99, SecondsSince(start) / seconds));
  }
  return result.get();
}

}  // namespace zoneroute
