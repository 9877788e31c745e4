#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/status.h"

#include "client/connection.h"

namespace zoneroute {

// Each one that is set replaces the file's own.
struct TeamOverrides {
  std::optional<double> time_limit_seconds;
  std::optional<v1::TeamMethod> method;
  std::optional<std::string> policy;
  std::optional<int> sample_count;
};

// Sends the request in a proto JSON file, or the instance in a file of Chao's or Dang's format, and
// prints the answer as a table or as proto JSON.
absl::Status RunTeam(const Connection& connection, const std::filesystem::path& file,
                     const TeamOverrides& overrides, bool as_json);

}  // namespace zoneroute
