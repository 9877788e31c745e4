#pragma once

#include <cstdint>
#include <vector>

#include "core/search/fleet/annealer.h"
#include "core/search/fleet/elites.h"

namespace zoneroute {

// Divides a stage of the search into runs of annealing. The first half are hot, and leave plans
// that differ. The second half start from the best of those, bred together, and the last from the
// very best. More steps buy both more runs and longer ones.
class Runs {
 public:
  struct Task {
    bool chooses = false;     // Whether to go for the most prize,
    std::vector<Node> stops;  // or to serve these, which are then all that is wanted.
    int most_vehicles = 0;
    // Whether a plan that was built anew would hardly serve as much on so few vehicles. Every run
    // then starts from the best plan.
    bool is_tight = false;
    // Whether to hold the best plan's finish, and go for the least time within it.
    bool holds_finish = false;
  };

  // Begins the first run, from the best of `elites`. The last three must outlive it.
  Runs(Task task, FleetWorkspace& workspace, Annealer& annealer, Elites& elites);

  // Begins the next run if that is due, and gives the temperature. So far, the stage has taken
  // `steps`, and is `done` by this share.
  double Pace(double done, int64_t steps);

 private:
  void CountRuns(double done, int64_t steps);
  void BeginRun();
  void LoadStart();
  double TemperatureAt(double in_run) const;
  bool takes_choice_steps() const { return task_.chooses && workspace_.has_choice_steps(); }
  bool is_hot() const { return 2 * run_ < run_count_ || run_ == 0; }
  bool is_last() const { return run_ == run_count_ - 1; }

  Task task_;
  FleetWorkspace& workspace_;
  Annealer& annealer_;
  Elites& elites_;
  int run_count_ = 0;  // 0 until the pace is known.
  int run_ = 0;
  double steps_a_stop_ = 1;  // In each run.
  bool is_short_of_a_vehicle_ = false;
};

}  // namespace zoneroute
