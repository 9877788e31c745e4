#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/search/fleet/plan/plan_value.h"
#include "core/search/fleet/steps/workspace.h"

namespace zoneroute {

// The best plans of finished runs, no two much alike. Good plans cover different regions, so a tour
// of one often improves another.
class Elites {
 public:
  // `instance` must outlive it.
  explicit Elites(const Instance& instance) : instance_(instance) {}

  // Keeps `solution` unless one like it is as good, and then drops those like it.
  void Offer(const FleetSolution& solution);

  // The rest need one to have been offered.
  const FleetSolution& best() const { return ranked_.front(); }

  // Makes `plan` one of the best `among`, mostly with up to half of its tours taken from another of
  // them. The tours that lose stops to those may be infeasible.
  void Breed(int among, FleetWorkspace& workspace) const;

 private:
  const Instance& instance_;
  std::vector<FleetSolution> ranked_;  // The best first.
};

}  // namespace zoneroute
