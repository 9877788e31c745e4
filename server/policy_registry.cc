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
    ZR_ASSIGN_OR_RETURN(Policy policy, Policy::Load(folder / name / absl::StrCat(version), device));
    registry.policies_.push_back({name, version, std::move(policy)});
  }
  return registry;
}

const NamedPolicy* PolicyRegistry::Find(std::string_view name) const {
  const auto found = std::ranges::find(policies_, name, &NamedPolicy::name);
  return found == policies_.end() ? nullptr : &*found;
}

const NamedPolicy* PolicyRegistry::DefaultFor(std::string_view folded_depot_id) const {
  const auto best = std::ranges::max_element(policies_, {}, [&](const NamedPolicy& named) {
    const Manifest& manifest = named.policy.manifest();
    return std::tuple(named.policy.KnowsDepot(folded_depot_id), !manifest.shipped,
                      manifest.trained_at);
  });
  if (best != policies_.end() && best->policy.KnowsDepot(folded_depot_id)) return &*best;
  return Find("generic");
}

}  // namespace zoneroute
