#pragma once

#include "core/model/problem.h"

namespace zoneroute {

// A round trip whose every leg takes as long either way has two directions that no cost tells
// apart. This gives the one that reaches its stops sooner on average, which couriers tend to take
// too, unless that one is later for its windows or ends later. Any other route comes back as it
// is. O(stops).
StopOrder SoonerDirection(const Problem& problem, StopOrder order);

}  // namespace zoneroute
