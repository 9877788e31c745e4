#pragma once

#include <span>

#include "absl/status/status.h"

#include "core/model/evaluation/fleet_schedule.h"
#include "core/model/feasibility/servability.h"

namespace zoneroute {

// Both give FAILED_PRECONDITION, and say which required stops are left out, and why.

// For what is proven before any search.
absl::Status CheckRequiredCanBeServed(const Problem& problem,
                                      std::span<const Servability> servability);

// For the best plan that was found.
absl::Status CheckRequiredAreServed(const Problem& problem, const FleetSchedule& plan,
                                    bool ended_by_clock);

}  // namespace zoneroute
