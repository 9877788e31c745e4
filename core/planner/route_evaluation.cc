#include "core/planner/route_evaluation.h"

#include <utility>

#include "core/base/status.h"
#include "core/model/driven/similarity.h"
#include "core/model/feasibility/reachability.h"
#include "core/planner/confidence.h"
#include "core/planner/zone_advisor.h"

namespace zoneroute {

absl::StatusOr<RouteEvaluation> EvaluateRoute(const Problem& given, StopOrder order,
                                              const std::optional<StopOrder>& reference,
                                              const ZonePolicy* policy) {
  ZR_RETURN_IF_ERROR(CheckReachability(given));
  RouteEvaluation evaluation{.review = ReviewZones(given, policy)};
  const Problem problem = given.WithZoning(evaluation.review.zoning);
  evaluation.basis = ChooseZoneBasis(problem, policy);
  RouteReport& route = evaluation.route;
  route.order = std::move(order);
  ZR_ASSIGN_OR_RETURN(route.schedule, EvaluateSchedule(problem, route.order));

  route.zones = FreeZoneOrderOf(problem, route.order);
  if (UsesPolicy(evaluation.basis)) {
    ZoneAdvisor advisor(problem, *policy);
    advisor.DrawSamples();
    advisor.Annotate(route);
    route.confidence =
        ConfidenceIn(route, problem, evaluation.review, policy->manifest().confidence);
  }
  if (reference) {
    evaluation.similarity_score = SimilarityScorer(problem).Score(*reference, route.order);
  }
  return evaluation;
}

}  // namespace zoneroute
