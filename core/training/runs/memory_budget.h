#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

#include "core/model/driven/driven_route.h"

namespace zoneroute {

// Shares out the memory that the trainer may use. Everything that grows with the data has a share
// here; the first gigabyte is for the program, the network and one batch.
struct MemoryBudget {
  static constexpr int kLeastGigabytes = 2;
  static constexpr int kUsualGigabytes = 4;

  static MemoryBudget Of(int gigabytes);

  // The readers hold all of the data but its matrices, so data that is too large is refused before
  // it is read. `data` is a table or a folder of the challenge's files. Of a pipe nothing is known.
  absl::Status CheckData(const std::filesystem::path& data) const;
  // Likewise for an installed version, whose history is read whole.
  absl::Status CheckVersion(const std::filesystem::path& version_folder) const;

  // RESOURCE_EXHAUSTED if `count` is above `most`, which must be one of the shares. It says how
  // much memory would do.
  absl::Status Check(int64_t count, int64_t most, std::string_view what) const;

  int gigabytes = 0;
  int64_t table_lines = 0;
  int64_t table_bytes = 0;
  int64_t history_pairs = 0;
  int64_t route_bytes = 0;       // The routes that the weights learn from.
  int64_t example_bytes = 0;     // The network's inputs, of which it makes a portion at a time.
  int64_t held_back_bytes = 0;   // The routes that the policy is measured on, with their matrices.
  int64_t validation_bytes = 0;  // The network's inputs for the validation loss.
};

// About how much memory it takes.
int64_t BytesOf(const DrivenRoute& route);

// Gives freed memory back to the system. The allocator would keep it, though it cannot use the gaps
// that one stage of training leaves for the large tables of the next.
void ReturnFreedMemory();

}  // namespace zoneroute
