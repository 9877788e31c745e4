#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"

#include "client/rpc/connection.h"

namespace zoneroute {

// The routes of a folder in the challenge's format, or else its .json files in the order of their
// names: each a PlanTeamRequest if it has vehicles, and otherwise a PlanRouteRequest. At least one.
absl::StatusOr<std::vector<EncodedCall>> ReadLoadRequests(const std::filesystem::path& folder);

}  // namespace zoneroute
