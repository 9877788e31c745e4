#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"

#include "client/connection.h"
#include "client/input.h"
#include "client/output/writer.h"

namespace zoneroute {

// Each one that is set replaces the file's own.
struct RouteOverrides {
  std::optional<double> time_limit_seconds;
  std::optional<std::string> policy;
  std::optional<std::string> depot_id;
  bool shortest = false;
};

absl::Status RunPlan(const Connection& connection, const InputOptions& from,
                     const RouteOverrides& overrides, const OutputOptions& to);

}  // namespace zoneroute
