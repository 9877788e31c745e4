#pragma once

#include "absl/status/statusor.h"

#include "core/formats/challenge_folder.h"
#include "core/training/training_run.h"

namespace zoneroute {

// Trains a policy by imitation and writes its checkpoint. The last `validation_days` are held back
// from the weights, to measure the policy and calibrate its confidence; afterwards they join its
// history.
absl::StatusOr<TrainedPolicy> TrainZonePolicy(const ChallengeFolder& data, int validation_days,
                                              const TrainingOptions& options,
                                              TrainingObserver& observer);

}  // namespace zoneroute
