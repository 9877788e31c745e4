#pragma once

#include "absl/status/statusor.h"

#include "core/formats/route_archive.h"
#include "core/training/training_run.h"

namespace zoneroute {

// Trains a policy by imitation, from the weights of `generic` unless `from_scratch`, and writes its
// checkpoint if Rivals lets it. The last days are held back from the weights, to measure the policy
// and calibrate its confidence; afterwards they join its history.
absl::StatusOr<TrainedPolicy> TrainZonePolicy(const RouteArchive& archive, bool from_scratch,
                                              const TrainingOptions& options,
                                              TrainingObserver& observer);

}  // namespace zoneroute
