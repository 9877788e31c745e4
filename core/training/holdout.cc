#include "core/training/holdout.h"

#include <vector>

#include "core/base/status_macros.h"
#include "core/planner/route_job.h"
#include "core/training/calibration.h"

namespace zoneroute {

absl::StatusOr<HoldoutResult> TestOnHoldout(const Policy& policy,
                                            std::span<const DrivenRoute> routes) {
  HoldoutResult result;
  std::vector<Outcome> outcomes;
  for (const DrivenRoute& route : routes) {
    ZR_ASSIGN_OR_RETURN(const RoutePlan plan, PlanRoute(route.problem, {.policy = &policy}));
    const double score = result.metrics.Add(route, plan.route.order);
    if (plan.route.expected_score) outcomes.push_back({*plan.route.expected_score, score});
  }
  result.confidence = FitConfidence(outcomes);
  return result;
}

}  // namespace zoneroute
