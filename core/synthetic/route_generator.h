#pragma once

#include <cstdint>
#include <string>

#include "core/model/problem_spec.h"

namespace zoneroute {

// Counts 0, 1, 2, 2, 1, 0, 0, 1, ... for a period of 3.
int Snake(int index, int period);
// The id of the zone at this place in a driver's usual order, such as B-1.2C.
std::string SnakingZoneId(int zone);

// A made-up day's deliveries in a suburb: stops along a street grid with some one-way streets and
// a few fast roads, a depot some way off, and zones of about seven stops whose ids snake through
// the area. The same arguments give the same route. O(stops^2 + stops * streets log streets).
ProblemSpec GenerateRoute(int stop_count, uint64_t seed);

// That day's deliveries with prizes from 1 to 9, and a fleet that has time for about two thirds.
ProblemSpec GenerateBusyDay(int stop_count, int vehicle_count, uint64_t seed);

}  // namespace zoneroute
