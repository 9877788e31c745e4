#include "server/policy_registry.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

// A folder with no version is fine while its first training runs. With anything else in it, the
// user meant it to be served, and silence would hide the mistake.
absl::Status CheckUnused(const fs::path& policy_folder) {
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> inside, ListFolders(policy_folder));
  if (inside.empty() && !Exists(policy_folder / "manifest.json")) return absl::OkStatus();
  return InFile(policy_folder,
                absl::InvalidArgumentError("holds no numbered version; checkpoints must lie at "
                                           "<policies>/<name>/<number>/manifest.json"));
}

template <typename Kind>
absl::StatusOr<NamedPolicy> Named(const std::string& name, int version,
                                  absl::StatusOr<Kind> policy) {
  if (!policy.ok()) return policy.status();
  return NamedPolicy{name, version, *std::move(policy)};
}

absl::StatusOr<NamedPolicy> LoadVersion(const fs::path& policies, const std::string& name,
                                        int version, Device device) {
  const fs::path folder = policies / name / absl::StrCat(version);
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(folder));
  return InFile(folder,
                checkpoint.manifest.kind == PolicyKind::kTeam
                    ? Named(name, version, TeamPolicy::Create(std::move(checkpoint), device))
                    : Named(name, version, Policy::Create(std::move(checkpoint), device)));
}

}  // namespace

absl::StatusOr<PolicyRegistry> PolicyRegistry::Load(const fs::path& folder, Device device) {
  PolicyRegistry registry;
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFolders(folder));
  if (names.empty()) ZR_RETURN_IF_ERROR(CheckUnused(folder));
  for (const std::string& name : names) {
    ZR_ASSIGN_OR_RETURN(const int version, LatestVersion(folder / name));
    if (version == 0) {
      ZR_RETURN_IF_ERROR(CheckUnused(folder / name));
      continue;
    }
    ZR_ASSIGN_OR_RETURN(NamedPolicy policy, LoadVersion(folder, name, version, device));
    registry.policies_.push_back(std::move(policy));
  }
  return registry;
}

const NamedPolicy* PolicyRegistry::Find(std::string_view name) const {
  const auto found = std::ranges::find(policies_, name, &NamedPolicy::name);
  return found == policies_.end() ? nullptr : &*found;
}

const NamedPolicy* PolicyRegistry::Preferred(
    absl::FunctionRef<bool(const NamedPolicy&)> would_do) const {
  const auto best = std::ranges::max_element(policies_, {}, [&](const NamedPolicy& named) {
    return std::tuple(would_do(named), !named.manifest().shipped, named.manifest().trained_at);
  });
  return best != policies_.end() && would_do(*best) ? &*best : nullptr;
}

const NamedPolicy* PolicyRegistry::DefaultFor(std::string_view folded_depot_id) const {
  const NamedPolicy* const local = Preferred([&](const NamedPolicy& named) {
    return named.for_zones() != nullptr && named.for_zones()->KnowsDepot(folded_depot_id);
  });
  if (local != nullptr) return local;
  return Preferred([](const NamedPolicy& named) {
    return named.for_zones() != nullptr && named.name == kGenericPolicy;
  });
}

const NamedPolicy* PolicyRegistry::DefaultForTeams() const {
  return Preferred([](const NamedPolicy& named) { return named.for_teams() != nullptr; });
}

}  // namespace zoneroute
