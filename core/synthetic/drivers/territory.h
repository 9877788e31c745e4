#pragma once

#include "core/base/random.h"
#include "core/synthetic/drivers/zone_names.h"
#include "core/synthetic/streets.h"

namespace zoneroute {

// The zones of one made-up route. A planner has laid out an area along a path that is short by a
// rough idea of the roads, and cut that into blocks and districts. The route gets a stretch of the
// path, often with gaps in it.
ZonePlan DrawTerritory(const Streets& streets, Random& random);

}  // namespace zoneroute
