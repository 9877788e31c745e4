#pragma once

#include <optional>

#include "absl/status/statusor.h"

#include "core/formats/route_archive.h"
#include "core/training/training_run.h"

namespace zoneroute {

// Writes a policy's next version, with the same weights and with the archive's routes added to its
// history, and returns its number. A route with the depot, day and id of one that is there already
// is passed over, so it does no harm to run this twice. With no new route, it writes nothing.
absl::StatusOr<std::optional<int>> UpdateHistory(const RouteArchive& archive,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer);

}  // namespace zoneroute
