#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"

#include "server/policies/policy_registry.h"

namespace zoneroute {

// Reads one version, checks its checksums and its outputs on the samples, and warms it up on a
// usual request. Errors name the file or the folder.
absl::StatusOr<std::shared_ptr<const NamedPolicy>> LoadPolicy(
    const std::filesystem::path& policy_folder, int version, Device device);

}  // namespace zoneroute
