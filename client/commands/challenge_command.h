#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"

#include "client/rpc/connection.h"

namespace zoneroute {

struct ChallengeOptions {
  std::filesystem::path folder;
  std::filesystem::path proposals = "proposed_sequences.json";
  std::filesystem::path scores;  // Empty: only print the totals.
  std::string policy;
  bool time_windows = false;
};

// Plans every route of the folder, writes the proposals, and scores them if the drivers' sequences
// are there. A route that the server refuses is reported and left out, and the command then fails.
absl::Status RunChallenge(const Connection& connection, const ChallengeOptions& options);

// Scores proposals that are already written. Needs no server.
absl::Status RunScore(const ChallengeOptions& options);

}  // namespace zoneroute
