#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"

#include "client/commands/input.h"
#include "client/output/writer.h"
#include "client/rpc/connection.h"

namespace zoneroute {

// Each one that is set replaces the file's own.
struct RouteOverrides {
  std::optional<double> time_limit_seconds;
  bool ignore_waiting = false;
  std::optional<std::string> policy;
  std::optional<std::string> depot_id;
  bool shortest = false;
};

absl::Status RunPlan(const Connection& connection, const InputOptions& from,
                     const RouteOverrides& overrides, const OutputOptions& to);

}  // namespace zoneroute
