#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace zoneroute {

// Bearer tokens, one to a line. Empty lines, and those that begin with #, are ignored. No error
// quotes a token.
absl::StatusOr<std::vector<std::string>> ReadTokens(const std::filesystem::path& path);

}  // namespace zoneroute
