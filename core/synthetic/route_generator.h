#pragma once

#include <cstdint>

#include "core/model/problem_spec.h"

namespace zoneroute {

// A made-up day's deliveries in a suburb: stops along a street grid with some one-way streets and
// a few fast roads, a depot some way off, and zones of about seven stops whose ids snake through
// the area. The same arguments give the same route. O(stops^2 + stops * streets log streets).
ProblemSpec GenerateRoute(int stop_count, uint64_t seed);

// That day's deliveries with prizes from 1 to 9, and a fleet that has time for about two thirds.
ProblemSpec GenerateBusyDay(int stop_count, int vehicle_count, uint64_t seed);

}  // namespace zoneroute
