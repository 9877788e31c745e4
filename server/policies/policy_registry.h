#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "core/policy/team/team_policy.h"
#include "core/policy/zone_policy.h"

namespace zoneroute {

struct NamedPolicy {
  std::string name;
  int version = 0;
  std::variant<ZonePolicy, TeamPolicy> policy;

  const Manifest& manifest() const {
    return std::visit([](const auto& own) -> const Manifest& { return own.manifest(); }, policy);
  }
  Device device() const {
    return std::visit([](const auto& own) { return own.device(); }, policy);
  }
  // Each is null for a policy of the other kind.
  const ZonePolicy* for_zones() const { return std::get_if<ZonePolicy>(&policy); }
  const TeamPolicy* for_teams() const { return std::get_if<TeamPolicy>(&policy); }
};

// What a server has of one policy.
struct PolicyEntry {
  std::string name;
  std::shared_ptr<const NamedPolicy> serving;  // Null if no version has loaded.
  bool pinned = false;
  absl::Status error;  // Why the version that is wanted does not serve.
};

// The policies that a server offers at one moment. Immutable.
class PolicyRegistry {
 public:
  explicit PolicyRegistry(std::vector<PolicyEntry> entries = {});

  // Both are sorted by name.
  std::span<const PolicyEntry> entries() const { return entries_; }
  std::span<const NamedPolicy* const> serving() const { return serving_; }

  // Null if there is none of that name.
  const NamedPolicy* Find(std::string_view name) const;

  // Where several policies would do, these take the user's own before a shipped one, and then the
  // most recently trained.

  // A policy that knows the depot, or else the next function's.
  const NamedPolicy* DefaultFor(std::string_view folded_depot_id) const;
  // "generic", or null if that is not installed.
  const NamedPolicy* DefaultForUnknownDepots() const;
  // Null if there is no team policy.
  const NamedPolicy* DefaultForTeams() const;

 private:
  const NamedPolicy* Preferred(absl::FunctionRef<bool(const NamedPolicy&)> would_do) const;

  std::vector<PolicyEntry> entries_;
  std::vector<const NamedPolicy*> serving_;
};

}  // namespace zoneroute
