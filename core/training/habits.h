#pragma once

#include <span>

#include "core/policy/checkpoint.h"
#include "core/training/zoned_route.h"

namespace zoneroute {

// What a policy learns from drivers by counting, with no network.

ZoneIdScheme LearnIdScheme(std::span<const ZonedRoute> routes);

// Counts a route `times` more; -1 takes it out again.
void CountInHistory(const ZonedRoute& route, const ZoneIdScheme& scheme, int times,
                    History& history);

// Adds the routes to the checkpoint's history, and their depots to those that it knows.
void Remember(std::span<const ZonedRoute> routes, const ZoneIdScheme& scheme,
              Checkpoint& checkpoint);

}  // namespace zoneroute
