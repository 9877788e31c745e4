#pragma once

#include "core/model/problem_spec.h"
#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

v1::PlanRouteRequest ToRouteRequest(const ProblemSpec& spec);
v1::PlanTeamRequest ToTeamRequest(const ProblemSpec& spec);

}  // namespace zoneroute
