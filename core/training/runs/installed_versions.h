#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "core/policy/checkpoint/checkpoint.h"
#include "core/training/runs/memory_budget.h"

namespace zoneroute {

// A version of a policy that passes the server's checks.
struct InstalledVersion {
  // As in "mine/2".
  std::string Name() const;
  // The checkpoint, whose ledger lists every route of its history.
  absl::StatusOr<Checkpoint> Read() const;

  std::filesystem::path folder;
  int number = 0;
  Manifest manifest;
};

// What the weights make of the fixed samples. The server refuses a version that gives other outputs
// than its manifest has.
absl::StatusOr<std::vector<double>> RunGoldenProblems(const Checkpoint& checkpoint);

// The version that a server would take: the pinned one, or else the highest that loads. If the pin
// is of no use, it is that which would be taken without it. `notify` hears of each that fails.
absl::StatusOr<std::optional<InstalledVersion>> FindServedVersion(
    const std::filesystem::path& policy_folder, const MemoryBudget& memory,
    absl::FunctionRef<void(std::string_view)> notify = [](std::string_view) {});

// The folder of policies that holds this policy's.
std::filesystem::path PoliciesAround(const std::filesystem::path& policy_folder);

// The served version of each of the user's other policies of this kind, beside `policy_folder`.
absl::StatusOr<std::vector<InstalledVersion>> FindOtherPolicies(
    const std::filesystem::path& policy_folder, PolicyKind kind, const MemoryBudget& memory);

// Tells a policy's pin from any that stood earlier, even for the same version. Empty with no pin.
std::string IdentifyPin(const std::filesystem::path& policy_folder);

// The version with the served one's history and all that updates have added to it. That is the
// served one itself, unless it is pinned and updates have run since the pin was written.
absl::StatusOr<InstalledVersion> FindLatestUpdate(const InstalledVersion& served,
                                                  const MemoryBudget& memory);

}  // namespace zoneroute
