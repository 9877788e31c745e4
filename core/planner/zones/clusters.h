#pragma once

#include <array>
#include <functional>

#include "core/model/problem.h"

namespace zoneroute {

// Of one or more stops, the one with about the least time to the others. O(stops).
StopIndex MedoidOf(const Problem& problem, const StopOrder& stops);

// Cuts two or more stops into halves by a key, as near the middle as keeps equal keys together.
std::array<StopOrder, 2> HalvesBy(StopOrder stops, const std::function<double(StopIndex)>& key);

// Likewise into two areas, by which of two far stops each is nearer to.
std::array<StopOrder, 2> HalvesByPlace(const Problem& problem, StopOrder stops);

}  // namespace zoneroute
