#pragma once

#include <filesystem>

#include "absl/status/status.h"

#include "client/load/load_generator.h"
#include "client/rpc/connection.h"

namespace zoneroute {

// Waits for the server, loads it with the folder's requests, and prints what came back. Refusals
// are a result; it fails only if no call succeeded. Ctrl-C prints the figures so far.
absl::Status RunLoad(const Connection& connection, const std::filesystem::path& folder,
                     const LoadShape& shape, bool as_json);

}  // namespace zoneroute
