#pragma once

#include <filesystem>

#include "absl/status/status.h"

#include "client/connection.h"

namespace zoneroute {

// Sends the request in a proto JSON file, and prints the answer as a table or as proto JSON.
absl::Status RunPlan(const Connection& connection, const std::filesystem::path& file, bool as_json);

}  // namespace zoneroute
