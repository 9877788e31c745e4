#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"

#include "core/model/driven/route_archive.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// Writes a policy's next version, with the weights of the one that is served and with the archive's
// routes added to its history, and returns its number. With nothing to add, it writes nothing.
//
// The history counts each route once, so it does no harm to run this twice. A route that was
// counted while under way is counted anew with its further stops. One that has changed in any other
// way cannot be taken out, and is FAILED_PRECONDITION unless the update is forced.
absl::StatusOr<std::optional<int>> UpdateHistory(std::unique_ptr<RouteArchive> archive,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer);

}  // namespace zoneroute
