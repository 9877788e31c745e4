#pragma once

#include <span>

#include "absl/status/status.h"

#include "core/training/data/route_trace.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

struct ZoneTrainingData {
  std::span<const ZonedRoute> routes;   // Those that the weights learn from.
  std::span<const RouteTrace> counted;  // All that are in the history, which includes those.
  std::span<const DrivenRoute> held_back;
  const ZoneIdScheme& scheme;
};

// Trains the checkpoint's weights by imitation. Examples are over thirty times the size of their
// routes. If they do not all fit in the run's memory, each epoch makes them anew, a portion at a
// time.
absl::Status FitZoneWeights(const ZoneTrainingData& data, TrainingRun& run, Checkpoint& checkpoint);

}  // namespace zoneroute
