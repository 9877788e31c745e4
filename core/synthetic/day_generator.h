#pragma once

#include <cstdint>
#include <vector>

#include "core/model/stop.h"

namespace zoneroute {

struct GeneratedDay {
  Position depot;
  std::vector<Stop> stops;  // With positions, and no locations.
};

// A made-up day at a depot in the middle of a town. Its neighbourhoods differ in density, and have
// zones of about seven stops whose ids snake through them. The same arguments give the same day.
// O(stops).
GeneratedDay GenerateDay(int stop_count, uint64_t seed);

}  // namespace zoneroute
