#pragma once

#include "core/base/random.h"
#include "core/model/driven/driven_route.h"
#include "core/synthetic/streets.h"

namespace zoneroute {

// A town to generate routes in. It remembers its travel times, so use each for many routes.
Streets GenerateTown(Random& random);

// A made-up route of 4 to 36 zones, as a made-up driver takes it. The driver weighs travel time,
// slightly misjudged, against keeping to the planner's order and finishing each block and
// district, whether or not the ids show those. No real route went into any of it.
DrivenRoute GenerateDrivenRoute(const Streets& town, Random& random);

}  // namespace zoneroute
