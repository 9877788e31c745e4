#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

#include "core/formats/route_archive.h"
#include "core/training/training_run.h"

namespace zoneroute {

// Gives `visit` each route that teaches, and tells the observer how many did not.
absl::Status ReadLessons(const RouteArchive& archive, TrainingObserver& observer,
                         RouteArchive::Visitor visit);

// Likewise, but returns the routes of the last `days` instead. By default those are the fewest that
// hold about a tenth of the routes. Fails unless both parts have some.
absl::StatusOr<std::vector<DrivenRoute>> ReadHoldingBack(const RouteArchive& archive,
                                                         std::optional<int> days,
                                                         TrainingObserver& observer,
                                                         RouteArchive::Visitor visit);

// Plans each route as the server would, and compares it with the driver's. Records the result in
// the manifest, and fits its confidence curve. The checkpoint must not have seen these routes, in
// training or in its history.
absl::StatusOr<ImitationMetrics> MeasureAndCalibrate(std::span<const DrivenRoute> routes,
                                                     Checkpoint& checkpoint);

}  // namespace zoneroute
