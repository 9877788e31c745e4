#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"

namespace zoneroute {

struct ServerOptions {
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  std::filesystem::path policies;
  std::string device = "auto";
  int workers = 1;
  int queue = 64;  // Requests that may wait, beyond one for each worker.
};

// Serves until SIGTERM or SIGINT, then finishes the calls in flight. Call it before any other
// thread has started. Fails, before it takes any call, on a bad checkpoint, device or address.
absl::Status Serve(const ServerOptions& options);

}  // namespace zoneroute
