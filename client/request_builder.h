#pragma once

#include "core/model/route_spec.h"
#include "core/model/team_spec.h"
#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

v1::PlanRouteRequest ToRequest(const RouteSpec& spec);
v1::PlanTeamRequest ToRequest(const TeamSpec& spec);

}  // namespace zoneroute
