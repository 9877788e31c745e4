#include "core/training/runs/installed_versions.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/planner/load_policy.h"
#include "core/policy/checkpoint/pin.h"
#include "core/policy/golden_outputs.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

template <auto Create>
absl::StatusOr<std::vector<double>> RunGoldenProblemsAs(const Checkpoint& checkpoint) {
  ZR_ASSIGN_OR_RETURN(const auto policy,
                      Create({checkpoint.manifest, checkpoint.weights}, Device::kCpu));
  return GoldenOutputs(policy);
}

// With no dots and no slash at the end, so that its last part is its name.
fs::path PlainPath(const fs::path& folder) {
  return (fs::absolute(folder) / "").lexically_normal().parent_path();
}

absl::StatusOr<InstalledVersion> Load(const fs::path& policy_folder, int number,
                                      const MemoryBudget& memory) {
  const fs::path folder = policy_folder / StrCat(number);
  ZR_RETURN_IF_ERROR(memory.CheckVersion(folder));
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(folder));
  ZR_ASSIGN_OR_RETURN(const std::vector<double> outputs,
                      InFile(folder, RunGoldenProblems(checkpoint)));
  ZR_RETURN_IF_ERROR(
      InFile(folder, CheckGoldenOutputs(checkpoint.manifest.golden_outputs, outputs)));
  return InstalledVersion{folder, number, std::move(checkpoint.manifest)};
}

// Whether a server, with its own rights and memory, may well load what this process cannot.
bool IsOwnLimitation(const absl::Status& status) {
  return absl::IsPermissionDenied(status) || absl::IsResourceExhausted(status);
}

}  // namespace

std::string InstalledVersion::Name() const {
  return (PlainPath(folder.parent_path()).filename() / folder.filename()).string();
}

absl::StatusOr<Checkpoint> InstalledVersion::Read() const {
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(folder));
  if (!checkpoint.routes.empty()) return checkpoint;
  // Marks do not tell which routes an update added, so after one it may have been any.
  for (const uint64_t key : checkpoint.history.MarkedRoutes(manifest.depots)) {
    checkpoint.routes[key] = {.added_by_update = !manifest.update_command.empty()};
  }
  return checkpoint;
}

absl::StatusOr<std::vector<double>> RunGoldenProblems(const Checkpoint& checkpoint) {
  return checkpoint.manifest.kind == PolicyKind::kTeam
             ? RunGoldenProblemsAs<TeamPolicy::Create>(checkpoint)
             : RunGoldenProblemsAs<LoadZonePolicy>(checkpoint);
}

absl::StatusOr<std::optional<InstalledVersion>> FindServedVersion(
    const fs::path& policy_folder, const MemoryBudget& memory,
    absl::FunctionRef<void(std::string_view)> notify) {
  ZR_ASSIGN_OR_RETURN(std::vector<int> numbers, ListVersions(policy_folder));
  if (const std::optional<int> pinned = ReadPin(policy_folder).value_or(std::nullopt)) {
    std::erase(numbers, *pinned);
    numbers.insert(numbers.begin(), *pinned);
  }
  for (const int number : numbers) {
    absl::StatusOr<InstalledVersion> version = Load(policy_folder, number, memory);
    if (version.ok()) return *std::move(version);
    if (IsOwnLimitation(version.status())) return version.status();
    notify(
        StrCat("Version ", number, " cannot be served: ", Printable(version.status().message())));
  }
  return std::nullopt;
}

fs::path PoliciesAround(const fs::path& policy_folder) {
  return PlainPath(policy_folder).parent_path();
}

absl::StatusOr<std::vector<InstalledVersion>> FindOtherPolicies(const fs::path& policy_folder,
                                                                PolicyKind kind,
                                                                const MemoryBudget& memory) {
  const fs::path policies = PoliciesAround(policy_folder);
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFolders(policies));
  std::vector<InstalledVersion> others;
  for (const std::string& name : names) {
    if (name == PlainPath(policy_folder).filename()) continue;
    const absl::StatusOr<std::optional<InstalledVersion>> served =
        FindServedVersion(policies / name, memory);
    if (absl::IsResourceExhausted(served.status())) return served.status();
    // A folder that cannot be read, such as lost+found, need not be a policy's at all.
    std::optional<InstalledVersion> other = served.value_or(std::nullopt);
    if (other && other->manifest.kind == kind && !other->manifest.shipped) {
      others.push_back(*std::move(other));
    }
  }
  return others;
}

std::string IdentifyPin(const fs::path& policy_folder) {
  const std::optional<int> pinned = ReadPin(policy_folder).value_or(std::nullopt);
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(policy_folder / kPinFile, error);
  return pinned && !error ? StrCat(*pinned, "@", written.time_since_epoch().count()) : "";
}

absl::StatusOr<InstalledVersion> FindLatestUpdate(const InstalledVersion& served,
                                                  const MemoryBudget& memory) {
  const fs::path policy_folder = served.folder.parent_path();
  const std::string pin = IdentifyPin(policy_folder);
  if (pin.empty()) return served;
  ZR_ASSIGN_OR_RETURN(const std::vector<int> numbers, ListVersions(policy_folder));
  for (const int number : numbers) {
    if (number <= served.number) break;
    const absl::StatusOr<Manifest> manifest = ReadManifest(policy_folder / StrCat(number));
    if (!manifest.ok() || manifest->update_pin != pin) continue;
    absl::StatusOr<InstalledVersion> update = Load(policy_folder, number, memory);
    if (update.ok() || IsOwnLimitation(update.status())) return update;
  }
  return served;
}

}  // namespace zoneroute
