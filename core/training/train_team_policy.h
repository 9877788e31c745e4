#pragma once

#include "absl/status/statusor.h"

#include "core/training/runs/training_run.h"

namespace zoneroute {

// Trains a team policy by REINFORCE on generated problems of mixed sizes and fleets, each used
// once, and writes its checkpoint. Unless it is forced, it is FAILED_PRECONDITION to collect less
// of the prize than a policy that it would replace.
absl::StatusOr<TrainedPolicy> TrainTeamPolicy(int batches_per_epoch, const TrainingOptions& options,
                                              TrainingObserver& observer);

}  // namespace zoneroute
