#pragma once

#include <cstdint>

#include "absl/time/civil_time.h"

#include "core/model/driven/driven_route.h"
#include "core/policy/checkpoint/route_ledger.h"
#include "core/training/data/zoned_route.h"

namespace zoneroute {

// All that a history needs of a route. Its size is linear in the zones, so training can keep one
// for every route.
struct RouteTrace {
  uint64_t key = 0;  // From its depot, day and id.
  absl::CivilDay day;
  RouteRecord record;
  Demonstration zones;  // The graph has no travel times.
};

// Takes a route that teaches.
RouteTrace TraceOf(const DrivenRoute& route);

}  // namespace zoneroute
