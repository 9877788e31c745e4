#pragma once

#include "absl/status/status.h"

#include "client/rpc/connection.h"

namespace zoneroute {

// Waits for the server, plans a generated route with each of its policies, and checks each answer
// by working it out again. A server with no policy fails.
absl::Status RunSmoke(const Connection& connection);

}  // namespace zoneroute
