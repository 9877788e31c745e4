#pragma once

#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

#include "core/model/driven/route_archive.h"
#include "core/training/data/route_trace.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// The routes of the last days, which the weights do not learn from.
struct HeldBack {
  std::vector<DrivenRoute> measured;  // As many as the memory budget allows.
  std::vector<RouteTrace> all;
};

using LessonVisitor = absl::FunctionRef<void(DrivenRoute route, RouteTrace trace)>;

// Gives `visit` each route that teaches, and tells the observer how many did not. Frees the
// archive.
absl::Status ReadLessons(std::unique_ptr<RouteArchive> archive, TrainingObserver& observer,
                         LessonVisitor visit);

// Likewise, but returns the routes of the run's validation days instead. By default those are the
// fewest that hold about a tenth of the routes. Fails unless both parts have some.
absl::StatusOr<HeldBack> ReadHoldingBack(std::unique_ptr<RouteArchive> archive,
                                         const TrainingRun& run, LessonVisitor visit);

// Plans each route as the server would, and compares it with the driver's. Records the result in
// the manifest, and fits its confidence curve. The checkpoint must not have seen these routes, in
// training or in its history.
absl::StatusOr<ImitationMetrics> MeasureAndCalibrate(std::span<const DrivenRoute> routes,
                                                     Checkpoint& checkpoint);

}  // namespace zoneroute
