#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

namespace zoneroute {

// The file, in a policy's folder, that names the version to serve in place of the highest.
inline constexpr std::string_view kPinFile = "PIN";

// The pinned version, or nothing if there is no such file.
absl::StatusOr<std::optional<int>> ReadPin(const std::filesystem::path& policy_folder);

}  // namespace zoneroute
