#pragma once

#include <filesystem>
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

// `driven` is empty, or a file with the driver's own order, to show beside the plan.
absl::Status RunPlan(const Connection& connection, const InputOptions& from,
                     const RouteOverrides& overrides, const std::filesystem::path& driven,
                     const OutputOptions& to);

}  // namespace zoneroute
