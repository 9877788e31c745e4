#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "core/training/examples.h"
#include "core/training/training_run.h"

namespace zoneroute {

// What a pointer network learns from.
struct Lessons {
  // The examples of one epoch, which must stay valid until the next call.
  absl::FunctionRef<const ExamplesByRoute&(int epoch, Random&)> draw;
  const ExamplesByRoute& validation;
  std::string_view name;  // Differs if the examples do.
};

// Runs the epochs, from the checkpoint's weights if it has any, and leaves the new ones there.
absl::Status FitByImitation(const Lessons& lessons, TrainingRun& run, Checkpoint& checkpoint);

}  // namespace zoneroute
