#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/search/fleet/annealer.h"
#include "core/search/fleet/elites.h"

namespace zoneroute {

// Searches for a fleet's plan in runs of annealing. The first half start afresh, the second from
// the best of those, bred together, and the last from the very best. It runs in slices, and the
// same calls always give the same plan.
class FleetSearch {
 public:
  // The first run starts from `start`, and the result is never worse if that is feasible. There
  // must be a stop with no obstacle. `instance` and `servability` must outlive the search.
  // O(nodes^2).
  FleetSearch(const Instance& instance, std::span<const Servability> servability,
              const FleetOrders& start);
  FleetSearch(const FleetSearch&) = delete;
  FleetSearch& operator=(const FleetSearch&) = delete;

  // Takes a few steps. `progress` is the share of the budget that is spent, be that time or work;
  // the search divides the budget into runs, and cools each, by it.
  void RunSlice(double progress);

  // Effort so far, in units that take roughly the same time on every problem.
  int64_t work() const { return workspace_.work; }

  // The best plan. It is feasible, and no stop with a prize can be inserted into it.
  FleetSolution Finish();

 private:
  void PlanRuns(double expected_steps);
  bool is_fresh_run() const { return 2 * run_ < run_count_; }
  bool is_last_run() const { return run_ == run_count_ - 1; }
  PlanState NextStart();

  FleetWorkspace workspace_;
  Elites elites_;
  std::unique_ptr<Annealer> annealer_;
  int64_t steps_ = 0;
  int run_count_ = 0;  // 0 until the pace is known.
  int run_ = 0;
};

}  // namespace zoneroute
