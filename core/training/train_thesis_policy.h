#pragma once

#include <memory>

#include "absl/status/statusor.h"

#include "core/model/driven/route_archive.h"
#include "core/training/learners/actor_critic.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// Trains a zone policy by the method of Lin's thesis (2023), measures it on the last days, and
// writes its checkpoint if PromotionGate lets it. It has no history and knows no depot, so only a
// request that names it gets it.
absl::StatusOr<TrainedPolicy> TrainThesisPolicy(std::unique_ptr<RouteArchive> archive,
                                                const ThesisSettings& settings,
                                                const TrainingOptions& options,
                                                TrainingObserver& observer);

}  // namespace zoneroute
