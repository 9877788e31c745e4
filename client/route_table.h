#pragma once

#include <ostream>

#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

// The visits, the zone order and the totals, for people. Moments are shown as h:mm:ss on the
// request's own clock, or as UTC dates where that is plainly the Unix epoch.
void PrintRouteTable(const v1::PlanRouteRequest& request, const v1::PlanRouteResponse& response,
                     std::ostream& out);

}  // namespace zoneroute
