#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/search/team/roster.h"

namespace zoneroute {

// The best plans of finished runs, no two much alike. Good plans cover different regions, so a tour
// of one often improves another.
class Elites {
 public:
  // `fleet` must outlive it.
  explicit Elites(const Fleet& fleet) : fleet_(fleet) {}

  // Keeps `solution` unless one like it is as good, and then drops those like it.
  void Offer(const TeamSolution& solution);

  // The rest need one to have been offered.
  const TeamSolution& best() const { return ranked_.front(); }

  // One of the best `among`, mostly with up to half of its tours taken from another of them. The
  // tours that lose stops to those may be infeasible.
  Roster Breed(int among, Random& random) const;

 private:
  void Graft(const TeamOrders& donor, Roster& roster, Random& random) const;

  const Fleet& fleet_;
  std::vector<TeamSolution> ranked_;  // The best first.
};

}  // namespace zoneroute
