#pragma once

#include "core/planner/zones/zone_review.h"

namespace zoneroute {

// The review of a whole fleet's zones, before they are dealt out. Zones that are not areas are set
// aside, and a stop that is far from its zone joins the one around it. It is coarser than
// ReviewZones, which each vehicle's route still gets, and takes about O(stops * log(stops)).
ZoneReview ReviewDayZones(const Problem& problem);

}  // namespace zoneroute
