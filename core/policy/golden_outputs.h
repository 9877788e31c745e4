#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"

#include "core/policy/team/team_policy.h"
#include "core/policy/zone_policy.h"

namespace zoneroute {

// A number for what a policy makes of each of a few fixed problems, on the CPU. The trainer records
// them, so that a server can tell that its own build gives the same weights the same meaning.
std::vector<double> GoldenOutputs(const ZonePolicy& policy);
std::vector<double> GoldenOutputs(const TeamPolicy& policy);

// Another processor rounds otherwise, and may break a tie the other way. So it is enough that most
// are close. With nothing expected, anything passes.
absl::Status CheckGoldenOutputs(std::span<const double> expected, std::span<const double> actual);

}  // namespace zoneroute
