#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/policy/policy.h"

namespace zoneroute {

struct NamedPolicy {
  std::string name;
  int version = 0;
  Policy policy;
};

// The policies that a server offers. Immutable once loaded.
class PolicyRegistry {
 public:
  // Loads the highest version of each policy in `folder`, and fails if any of those is bad.
  static absl::StatusOr<PolicyRegistry> Load(const std::filesystem::path& folder, Device device);

  // Sorted by name.
  std::span<const NamedPolicy> policies() const { return policies_; }

  // Null if there is none of that name.
  const NamedPolicy* Find(std::string_view name) const;

  // A policy that knows the depot, the user's own before a shipped one and then the most recently
  // trained; else "generic"; else null.
  const NamedPolicy* DefaultFor(std::string_view folded_depot_id) const;

 private:
  std::vector<NamedPolicy> policies_;
};

}  // namespace zoneroute
