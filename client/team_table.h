#pragma once

#include <ostream>

#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {

// Each vehicle's visits, the skipped stops by reason, and the totals, for people to read.
void PrintTeamTable(const v1::PlanTeamResponse& response, std::ostream& out);

}  // namespace zoneroute
