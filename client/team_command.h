#pragma once

#include <filesystem>

#include "absl/status/status.h"

#include "client/connection.h"

namespace zoneroute {

// Sends the request in a proto JSON file, or the instance in a file of Chao's or Dang's format, and
// prints the answer as a table or as proto JSON. What is set in `overrides` replaces the file's
// own.
absl::Status RunTeam(const Connection& connection, const std::filesystem::path& file,
                     const v1::PlanTeamRequest& overrides, bool as_json);

}  // namespace zoneroute
