#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/btree_map.h"

#include "client/rpc/connection.h"

namespace zoneroute {

// Bounds the client's memory. An open loop counts a call beyond it as RESOURCE_EXHAUSTED.
inline constexpr int kMostCallsInFlight = 2000;

struct LoadShape {
  // If set, an open loop: so many calls a second at random moments, whatever the server does.
  std::optional<double> rate;
  int concurrency = 1;  // Otherwise a closed loop: so many callers, who each wait for an answer.
  double seconds = 10;  // For which calls are started.
};

struct LoadResult {
  struct Outcome {
    int count = 0;
    std::string first_message;
  };

  double seconds = 0;  // Until the last answer, and at least as long as calls were started.
  absl::btree_map<absl::StatusCode, Outcome> outcomes;
  // Of the calls that succeeded, ascending. In an open loop they run from when a call was due, so
  // that a stall counts against every call that it delayed.
  std::vector<double> latencies;
  int cancelled = 0;  // Calls in flight at Ctrl-C, which count in nothing else.
};

// Sends `calls` in turn, over and over, and waits for every answer. Under an InterruptGuard, Ctrl-C
// ends it early.
LoadResult GenerateLoad(const Connection& connection, std::span<const EncodedCall> calls,
                        const LoadShape& shape);

}  // namespace zoneroute
