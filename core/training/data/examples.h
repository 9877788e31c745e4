#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/policy/features/features.h"
#include "core/training/data/rewards.h"
#include "core/training/data/route_trace.h"
#include "core/training/data/zoned_route.h"

namespace zoneroute {

struct Example {
  Features features;
  NodeOrder order;
  float weight = 1;
  OrderCost cost;  // Null, unless it is to be learned from a reward.
};

// For each route, its whole self and then its remainders.
using ExamplesByRoute = std::vector<std::vector<Example>>;

// `digest` with one more example in it. Differs if anything does that training reads.
std::string DigestWith(std::string_view digest, const Example& example);

// The memory that a route's examples take, which grows with the square of its zones.
int64_t ExampleBytes(const ZonedRoute& route);

// For a route that is not in `history`.
std::vector<Example> MakeExamples(const ZonedRoute& route, const ZoneIdScheme& scheme,
                                  const History& history);

// For routes that are in `history`, which has counted `counted` and ends as it began. Each route
// sees the history without its own day and those around it: zone ids drift, so routes from nearby
// days would teach the network to trust history more than it should in service.
ExamplesByRoute MakeExamplesLeavingDaysOut(std::span<const ZonedRoute* const> routes,
                                           std::span<const RouteTrace> counted,
                                           const ZoneIdScheme& scheme, History& history);

}  // namespace zoneroute
