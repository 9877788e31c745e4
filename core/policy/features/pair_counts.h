#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

#include "core/base/grid.h"
#include "core/base/safetensors.h"

namespace zoneroute {

// FNV-1a. Stored in checkpoints, so it can never change.
uint64_t Fingerprint(std::string_view name);

// For ordered pairs of named things, in how many routes one came before the other, and in how many
// directly before. Names are kept only as 64-bit fingerprints.
class PairCounts {
 public:
  struct Counts {
    int32_t earlier = 0;
    int32_t adjacent = 0;
  };

  // A handle for a name, valid for this object.
  using Token = int32_t;
  static constexpr Token kUnseen = -1;

  static absl::StatusOr<PairCounts> FromTensors(const StoredTensors& tensors);
  // The same counts always give the same bytes. A pair with one above 65,535 is scaled down, and
  // a count below 0 is stored as 0.
  StoredTensors ToTensors() const;

  Token Intern(std::string_view name);
  Token Find(std::string_view name) const;

  // How many pairs take up memory.
  int64_t size() const { return std::ssize(counts_); }

  Counts& At(Token first, Token second) { return counts_[{first, second}]; }
  // Null for a pair that was never counted, or has been forgotten.
  Counts* IfKept(Token first, Token second);
  // Zeros for a pair never counted, or with kUnseen in it.
  Counts Get(Token first, Token second) const {
    if (first == kUnseen || second == kUnseen) return {};
    const auto found = counts_.find({first, second});
    return found == counts_.end() ? Counts() : found->second;
  }
  // Get for each ordered pair of `tokens`, and quicker than that.
  Grid<Counts> Among(std::span<const Token> tokens) const;

  // The fingerprints of the names that are in only one pair, whose second is among `seconds`.
  std::vector<uint64_t> LoneNamesBefore(std::span<const Token> seconds) const;

  // Forgets at least a quarter of the pairs: those with the lowest counts, and among equals those
  // whose names were interned first.
  void ForgetRarest();

 private:
  absl::flat_hash_map<uint64_t, Token> tokens_;
  absl::flat_hash_map<std::pair<Token, Token>, Counts> counts_;
};

}  // namespace zoneroute
