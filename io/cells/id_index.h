#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

#include "core/base/text.h"

namespace zoneroute {

// Finds ids that one file gives in another: as they are spelled, or else in another letter case or
// with the ".0" that pandas adds to a number, if only one fits.
class IdIndex {
 public:
  IdIndex() = default;
  // Of an id that is listed twice, it finds the first.
  explicit IdIndex(std::span<const std::string> ids) {
    for (int index = 0; const std::string& id : ids) Add(id, index++);
  }

  // False, with no change, if it is there already.
  bool Add(std::string_view id, int index) {
    if (!exact_.emplace(id, index).second) return false;
    if (const auto [entry, is_new] = folded_.emplace(Loose(id), index); !is_new)
      entry->second.reset();
    return true;
  }

  std::optional<int> Find(std::string_view id) const {
    if (const auto found = exact_.find(id); found != exact_.end()) return found->second;
    const auto found = folded_.find(Loose(id));
    return found == folded_.end() ? std::nullopt : found->second;
  }

 private:
  static std::string Loose(std::string_view id) {
    const std::string_view whole = absl::StripSuffix(id, ".0");
    return FoldId(std::ranges::all_of(whole, absl::ascii_isdigit) ? whole : id);
  }

  absl::flat_hash_map<std::string, int> exact_;
  absl::flat_hash_map<std::string, std::optional<int>> folded_;
};

}  // namespace zoneroute
