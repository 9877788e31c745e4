#pragma once

#include "core/planner/route_evaluation.h"
#include "core/planner/route_job.h"
#include "server/policies/policy_registry.h"
#include "server/rpc/request_reader.h"
#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

// These two leave the termination and the stage times to the caller.
void WriteResponse(const RouteInput& input, const RoutePlan& plan, v1::PlanRouteResponse& response);
void WriteResponse(const TeamInput& input, const TeamPlan& plan, v1::PlanTeamResponse& response);

void WriteResponse(const EvaluateInput& input, const RouteEvaluation& evaluation,
                   v1::EvaluateRouteResponse& response);

void WriteResponse(const PolicyRegistry& registry, v1::ListPoliciesResponse& response);

}  // namespace zoneroute
