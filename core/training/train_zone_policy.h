#pragma once

#include <memory>

#include "absl/status/statusor.h"

#include "core/model/driven/route_archive.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// Trains a policy by imitation, from the weights of `generic` unless `from_scratch`, and writes its
// checkpoint if PromotionGate lets it. The last days are held back from the weights, to measure the
// policy and calibrate its confidence; afterwards they join its history.
//
// Unless it is forced, it refuses an archive that lacks routes which updates have added to the
// policy.
absl::StatusOr<TrainedPolicy> TrainZonePolicy(std::unique_ptr<RouteArchive> archive,
                                              bool from_scratch, const TrainingOptions& options,
                                              TrainingObserver& observer);

}  // namespace zoneroute
