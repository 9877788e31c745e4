#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"

#include "client/commands/input.h"
#include "client/output/writer.h"
#include "client/rpc/connection.h"

namespace zoneroute {

// Each one that is set replaces the file's own.
struct TeamOverrides {
  std::optional<double> time_limit_seconds;
  bool ignore_waiting = false;
  bool shortest = false;
  std::optional<std::string> depot_id;
  std::optional<std::string> zone_policy;
  std::optional<v1::Goal> goal;
  std::optional<v1::TeamMethod> method;
  std::optional<std::string> policy;
  std::optional<int> sample_count;
};

absl::Status RunTeam(const Connection& connection, const InputOptions& from,
                     const TeamOverrides& overrides, const OutputOptions& to);

}  // namespace zoneroute
