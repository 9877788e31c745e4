#pragma once

#include "absl/status/statusor.h"

#include "core/training/runs/training_run.h"

namespace zoneroute {

// Trains a zone policy for anyone's zones on generated routes, each used once, and writes its
// checkpoint. It imitates their drivers, and in the last third of the epochs is also rewarded for a
// low score and travel time. It has no history, and infers the scheme of the ids from each route.
absl::StatusOr<TrainedPolicy> TrainGenericPolicy(int routes_per_epoch,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer);

}  // namespace zoneroute
