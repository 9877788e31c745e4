#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"

#include "core/model/problem.h"

namespace zoneroute {

// Stop ids in the order of their visits, the station first.
using StopSequence = std::vector<std::string>;
using SequencesByRoute = absl::btree_map<std::string, StopSequence>;

// Reads {"route": {"<kind>": {"stop": place}}}, where `kind` is "actual" or "proposed". A route
// whose places are not 0, 1, 2, ... gets an empty sequence.
absl::StatusOr<SequencesByRoute> ReadSequences(const std::filesystem::path& path,
                                               std::string_view kind);

// Writes the challenge's proposed_sequences.json, atomically.
absl::Status WriteProposals(const std::filesystem::path& path, const SequencesByRoute& proposals);

// INVALID_ARGUMENT unless `sequence` is the station and then each stop once.
absl::StatusOr<StopOrder> ResolveSequence(const StopSequence& sequence, std::string_view station_id,
                                          const Problem& problem);

}  // namespace zoneroute
