#include "core/planner/route_evaluation.h"

#include <utility>

#include "core/base/status_macros.h"
#include "core/model/reachability.h"
#include "core/model/similarity.h"
#include "core/planner/zone_advisor.h"

namespace zoneroute {

absl::StatusOr<RouteEvaluation> EvaluateRoute(const RouteProblem& problem, StopOrder order,
                                              const std::optional<StopOrder>& reference,
                                              const Policy* policy) {
  RouteEvaluation evaluation{.route = {.order = std::move(order)},
                             .basis = ChooseZoneBasis(problem, policy)};
  RouteReport& route = evaluation.route;
  ZR_RETURN_IF_ERROR(CheckReachability(problem));
  ZR_ASSIGN_OR_RETURN(route.schedule, EvaluateSchedule(problem, route.order));

  route.zones = FreeZoneOrderOf(problem, route.order);
  if (UsesPolicy(evaluation.basis)) {
    ZoneAdvisor advisor(problem, *policy);
    advisor.DrawSamples();
    advisor.Annotate(route);
  }
  if (reference) {
    evaluation.similarity_score = SimilarityScorer(problem).Score(*reference, route.order);
  }
  return evaluation;
}

}  // namespace zoneroute
