#pragma once

#include <utility>

#include "core/base/deadline.h"

namespace zoneroute {

// What the jobs share. Each plans one request, in steps.

// Where a job's time went, and whether it ran out.
struct JobTimes {
  bool ended_by_clock = false;
  double policy_seconds = 0;
  double search_seconds = 0;
  double scoring_seconds = 0;
};

// Adds the time that it lives to a total.
class StageTimer {
 public:
  explicit StageTimer(double& total) : total_(total) {}
  ~StageTimer() { total_ += SecondsSince(start_); }

 private:
  double& total_;
  Clock::time_point start_ = Clock::now();
};

// Takes a job's steps until one gives its result.
template <typename Job>
auto RunToEnd(Job job) {
  while (true) {
    if (auto result = job.Step()) return *std::move(result);
  }
}

}  // namespace zoneroute
