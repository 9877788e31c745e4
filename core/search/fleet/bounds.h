#pragma once

#include <span>

#include "core/search/path/instance.h"

namespace zoneroute {

// No plan serves all of `stops` on fewer vehicles than this, which may be more than there are. It
// goes by their loads, and by their service. O(stops + vehicles).
int FewestVehiclesFor(std::span<const Node> stops, const Instance& instance);

}  // namespace zoneroute
