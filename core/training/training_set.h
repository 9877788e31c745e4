#pragma once

#include <cstdint>
#include <vector>

#include "absl/time/civil_time.h"

#include "core/base/random.h"
#include "core/model/driven_route.h"
#include "core/policy/zone_graph.h"

namespace zoneroute {

// A driver's zone order for one graph.
struct Demonstration {
  ZoneGraph graph;
  NodeOrder order;
};

// A route reduced to its zones, a few percent of the size of its matrix.
struct ZonedRoute {
  absl::CivilDay day;
  double weight = 1;
  Demonstration whole;
  std::vector<Demonstration> remainders;  // From random stops on, to teach replanning.
};

// Collects routes one at a time. Only those that are held back for validation keep their matrices.
class TrainingSet {
 public:
  TrainingSet(absl::CivilDay first_held_back_day, uint64_t seed)
      : first_held_back_day_(first_held_back_day), random_(seed) {}

  // Skips, and counts, a route with fewer than two zones or more than a policy takes.
  void Add(DrivenRoute route);

  const std::vector<ZonedRoute>& training() const { return training_; }
  const std::vector<ZonedRoute>& held_back() const { return held_back_; }
  const std::vector<DrivenRoute>& held_back_in_full() const { return held_back_in_full_; }
  int skipped() const { return skipped_; }

 private:
  absl::CivilDay first_held_back_day_;
  Random random_;
  std::vector<ZonedRoute> training_;
  std::vector<ZonedRoute> held_back_;
  std::vector<DrivenRoute> held_back_in_full_;
  int skipped_ = 0;
};

}  // namespace zoneroute
