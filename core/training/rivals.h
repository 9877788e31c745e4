#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/model/driven_route.h"
#include "core/training/training_run.h"

namespace zoneroute {

// What a new zone policy is measured against before it is installed.
class Rivals {
 public:
  static absl::StatusOr<Rivals> Find(const std::filesystem::path& policy_folder);

  // That beside the policy's folder, or else the shipped one.
  const Checkpoint& generic() const { return generic_; }

  // The name of one of the user's policies beside this one.
  std::optional<std::string> OtherThatKnows(std::string_view depot) const;

  // Tells the observer how the new policy, which did as `own` says, compares on the held-back
  // routes with those that it would replace, `generic`, label order and the shortest route.
  //
  // It would replace the last version in its folder, and any other of the user's policies beside it
  // that knows one of its depots; or, with none of those, `generic`. Unless `force` is set, it is
  // FAILED_PRECONDITION to score worse than one of them, or to forget a depot of the last version.
  absl::Status Judge(const Manifest& manifest, const ImitationMetrics& own,
                     std::span<const DrivenRoute> routes, bool force,
                     TrainingObserver& observer) const;

 private:
  struct Installed {
    std::filesystem::path version_folder;
    std::vector<std::string> depots;
    bool is_last_version = false;
  };

  Checkpoint generic_;
  std::vector<Installed> installed_;
};

}  // namespace zoneroute
