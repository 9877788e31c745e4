#pragma once

#include "core/model/problem.h"

namespace zoneroute {

// The stops that lie far from the rest of their zone and near other zones, as after a mistyped id.
// A stop that is far from everything is no stray. Ascending. `usual_link_seconds` is the usual time
// between neighbours, which sets the scale. Zones that a policy has a history of get more benefit
// of the doubt. O(stops^2) at worst, and usually O(stops * zone size).
StopOrder FindStrays(const Problem& problem, const Zoning& zoning, double usual_link_seconds,
                     bool has_history);

}  // namespace zoneroute
