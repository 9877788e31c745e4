#pragma once

#include <span>
#include <vector>

#include "core/model/problem.h"
#include "core/model/time/timing.h"
#include "core/policy/features/zone_graph.h"

namespace zoneroute {

// A rough timetable at the level of zones, which lets decoding prefer orders that suit the windows
// before any stop has been placed.
class ZoneClock {
 public:
  // Its moment is that of leaving the last zone, counted from departure.
  using Reading = Progress<double>;

  // `graph` must be that of `problem`, and outlive the clock.
  ZoneClock(const Problem& problem, const ZoneGraph& graph);

  Reading Start() const { return {start_}; }
  Reading After(const Reading& before, int from, int to) const;

  // The lateness that is bound to come, on leaving `at` with the nodes in `open` still to visit.
  double LatenessAhead(const Reading& reading, int at, std::span<const int> open) const;

 private:
  struct Zone {
    double duration = 0;
    TimeWindow entry;  // When to enter so that each stop's window overlaps the stay.
  };

  const ZoneGraph& graph_;
  double start_;
  std::vector<Zone> zones_;  // By node.
};

}  // namespace zoneroute
