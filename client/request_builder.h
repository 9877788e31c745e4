#pragma once

#include "core/model/route_spec.h"
#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

v1::PlanRouteRequest ToRequest(const RouteSpec& spec);

}  // namespace zoneroute
