#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>

namespace zoneroute {

using Clock = std::chrono::steady_clock;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The least time of a few runs, since the first loads kernels and fills pools.
double WarmSecondsOf(auto work) {
  constexpr int kRuns = 4;
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < kRuns; ++run) {
    const Clock::time_point start = Clock::now();
    work();
    least = std::min(least, SecondsSince(start));
  }
  return least;
}

// The moment by which work should end. The default one never passes, and never reads the clock.
class Deadline {
 public:
  Deadline() = default;
  Deadline(Clock::time_point start, double seconds)
      : end_(start +
             std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds))) {}

  bool is_set() const { return end_.has_value(); }
  bool Passed() const { return end_ && Clock::now() >= *end_; }
  bool PassesWithin(double seconds) const { return SecondsLeft() <= seconds; }
  double SecondsLeft() const {
    return end_ ? -SecondsSince(*end_) : std::numeric_limits<double>::infinity();
  }

  // If it is set, it passes now.
  void Expire() {
    if (end_) end_ = Clock::now();
  }

 private:
  std::optional<Clock::time_point> end_;
};

}  // namespace zoneroute
