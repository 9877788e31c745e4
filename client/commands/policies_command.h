#pragma once

#include "absl/status/status.h"

#include "client/rpc/connection.h"

namespace zoneroute {

// Prints the server's policies, and the requests that each answers by default.
absl::Status RunPolicies(const Connection& connection, bool as_json);

}  // namespace zoneroute
