#pragma once

#include <span>
#include <vector>

#include "core/policy/features.h"
#include "core/training/training_set.h"

namespace zoneroute {

struct Example {
  Features features;
  NodeOrder order;
  float weight = 1;
};

// For each route, its whole self and then its remainders.
using ExamplesByRoute = std::vector<std::vector<Example>>;

ZoneIdScheme LearnIdScheme(std::span<const ZonedRoute> routes);

void AddToHistory(std::span<const ZonedRoute> routes, const ZoneIdScheme& scheme, History& history);

// For routes that are not in `history`.
ExamplesByRoute MakeExamples(std::span<const ZonedRoute> routes, const ZoneIdScheme& scheme,
                             const History& history);

// For the routes that make up `history`, which ends as it began. Each route sees the history
// without its own day and those around it: zone ids drift, so routes from nearby days would teach
// the network to trust history more than it should in service.
ExamplesByRoute MakeExamplesLeavingDaysOut(std::span<const ZonedRoute> routes,
                                           const ZoneIdScheme& scheme, History& history);

}  // namespace zoneroute
