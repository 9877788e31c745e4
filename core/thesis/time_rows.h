#pragma once

#include "core/policy/features/features.h"

namespace zoneroute {

// The challenge's largest route has 47 zones.
inline constexpr int kTimeRowWidth = 48;

// The mean time between two different zones, or 1 if that is 0.
float UsualZoneSeconds(const ZoneGraph& graph);

// All that the thesis's network sees: each zone's mean times to the zones, relative to the usual.
// There are no pair features, and node 0 is blank. The columns go to the most outlying zone first,
// and then each to that farthest from those before, so their order gives away nothing of the ids.
Features ComputeTimeRows(const ZoneGraph& graph);

}  // namespace zoneroute
