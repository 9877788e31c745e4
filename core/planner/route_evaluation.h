#pragma once

#include <optional>

#include "absl/status/statusor.h"

#include "core/planner/route_report.h"
#include "core/planner/zones/zone_review.h"
#include "core/policy/zone_policy.h"

namespace zoneroute {

struct RouteEvaluation {
  RouteReport route;
  ZoneBasis basis = ZoneBasis::kZonesIgnored;
  ZoneReview review;
  std::optional<double> similarity_score;
};

// Reports on the caller's own order, and changes nothing in it. The zones are reviewed as for a
// plan. `policy` may be null. A `reference` must hold each stop once. Fails as EvaluateSchedule
// does.
absl::StatusOr<RouteEvaluation> EvaluateRoute(const Problem& given, StopOrder order,
                                              const std::optional<StopOrder>& reference,
                                              const ZonePolicy* policy);

}  // namespace zoneroute
