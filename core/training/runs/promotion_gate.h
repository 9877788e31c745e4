#pragma once

#include <vector>

#include "absl/status/statusor.h"

#include "core/training/runs/holdout.h"
#include "core/training/runs/training_run.h"

namespace zoneroute {

// What a new zone policy is measured against before it is installed. Of each installed policy, that
// is the version which a server would take.
class PromotionGate {
 public:
  // The run must outlive the result.
  static absl::StatusOr<PromotionGate> Find(const TrainingRun& run);

  // That beside the policy's folder, or else the shipped one.
  const Checkpoint& generic() const { return generic_; }

  // Tells the observer how the new policy, which did as `own` says, compares on the held-back
  // routes with those that it would replace, `generic`, label order and the shortest route.
  //
  // It would replace the served version in its folder, and any other of the user's policies beside
  // it that knows one of its depots; or, with none of those, `generic`. Unless the run is forced,
  // it is FAILED_PRECONDITION to score worse than one of them, or to forget a depot of the first.
  absl::Status Judge(const Manifest& manifest, const ImitationMetrics& own,
                     const HeldBack& held_back) const;

 private:
  explicit PromotionGate(const TrainingRun& run) : run_(run) {}

  const TrainingRun& run_;
  Checkpoint generic_;
  std::vector<InstalledVersion> others_;
};

}  // namespace zoneroute
