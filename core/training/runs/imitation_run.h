#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "core/training/data/examples.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// What a pointer network learns from.
struct Lessons {
  // Trains on a portion of an epoch's examples, which is `share` of them all.
  using Learn = absl::FunctionRef<void(const ExamplesByRoute& portion, double share)>;

  // Gives one epoch's examples to `learn`, in portions that fit in memory.
  absl::FunctionRef<void(int epoch, Random& random, Learn learn)> teach;
  const ExamplesByRoute& validation;
  std::string_view name;  // Differs if the examples do.
};

// Runs the epochs, from the checkpoint's weights if it has any, and leaves the new ones there.
absl::Status FitByImitation(const Lessons& lessons, TrainingRun& run, Checkpoint& checkpoint);

}  // namespace zoneroute
