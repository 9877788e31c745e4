#pragma once

#include <vector>

#include "core/model/problem.h"
#include "core/policy/checkpoint/thesis_design.h"

namespace zoneroute {

// The thesis's second stage. Each zone's free stops start in a random order, which is then
// shortened as an open path, with no regard for the zones around it. The same problem always gives
// the same orders. `problem` must have zones, and outlive it.
class ZoneByZone {
 public:
  // An exhaustive search gives larger zones to 3-opt.
  static constexpr int kMostStopsSearchedExhaustively = 16;
  // No step is long below this.
  static constexpr int kMostStopsInZone = 64;

  // Whether the problem is like the thesis's: no zone is too large, no stops share a location, and
  // there is no window or missing road, of which this stage knows nothing.
  static bool Suits(const Problem& problem);

  ZoneByZone(const Problem& problem, SecondStage stage);

  bool done() const { return next_zone_ == Size(stops_of_zone_); }
  // Orders one more zone. A zone that is too large stays as it is, and a missing road counts as a
  // very long one.
  void Advance();
  void Finish();

  // The whole route so far, locked stops included. `zones` lists those that have free stops.
  StopOrder RouteThrough(const ZoneOrder& zones) const;

 private:
  const Problem& problem_;
  SecondStage stage_;
  std::vector<StopOrder> stops_of_zone_;
  int next_zone_ = 0;
};

}  // namespace zoneroute
