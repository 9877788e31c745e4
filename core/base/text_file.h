#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace zoneroute {

// As a path.
inline constexpr std::string_view kStandardInput = "-";

// A file's text in UTF-8, with no byte-order mark and with lines that end in "\n". `encoding` is
// any that iconv knows. Errors name the path, and the line of the first bytes that do not fit.
absl::StatusOr<std::string> ReadText(const std::filesystem::path& path,
                                     const std::string& encoding);

}  // namespace zoneroute
