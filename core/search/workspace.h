#pragma once

#include <cstdint>

#include "core/base/random.h"
#include "core/search/active_nodes.h"
#include "core/search/neighbours.h"
#include "core/search/route.h"

namespace zoneroute {

// What the moves of one search share.
struct Workspace {
  Workspace(const Instance& instance, uint64_t seed)
      : neighbours(instance), active(instance.node_count()), random(seed) {}

  // Counts a change to `route`, which costs time in proportion to its length.
  void CountChange(const Route& route) {
    work += 1 + route.cut_count() / (route.is_timed() ? 4 : 32);
  }

  Neighbours neighbours;
  ActiveNodes active;
  Random random;
  int64_t work = 0;  // Effort so far, in units of about one arc priced. It stands in for a clock.
};

}  // namespace zoneroute
