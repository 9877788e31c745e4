#pragma once

#include <span>

#include "core/search/path/instance.h"

namespace zoneroute {

// No plan serves all of `stops` on fewer vehicles than this, which may be more than there are. It
// goes by their loads, by their service, and by those that only one vehicle may serve. O(stops +
// vehicles).
int FewestVehiclesFor(std::span<const Node> stops, const Instance& instance);

// Whether only one vehicle may serve some stop of `stops`.
bool HasPinnedStop(std::span<const StopIndex> stops, const Instance& instance);

}  // namespace zoneroute
