#pragma once

#include <span>

#include "absl/status/statusor.h"

#include "core/model/driven_route.h"
#include "core/model/imitation_metrics.h"
#include "core/policy/policy.h"

namespace zoneroute {

struct HoldoutResult {
  ImitationMetrics metrics;
  ConfidenceCurve confidence;
};

// Plans each route as the server would, and compares it with the driver's. The policy must not have
// seen these routes, in training or in its history.
absl::StatusOr<HoldoutResult> TestOnHoldout(const Policy& policy,
                                            std::span<const DrivenRoute> routes);

}  // namespace zoneroute
