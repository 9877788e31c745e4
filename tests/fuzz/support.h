#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace zoneroute::fuzz {

// Exactly `count` of them, with blanks for those that the input lacks.
std::vector<std::string> Parts(std::string_view input, int count);

// Writes a file under a folder that lasts as long as the process, and returns its path.
std::filesystem::path Save(const std::filesystem::path& name, std::string_view bytes);

// Whether it is OK. Aborts on a refusal that blames the program, or that is unfit to print.
bool Accepted(const absl::Status& status);
template <typename T>
bool Accepted(const absl::StatusOr<T>& result) {
  return Accepted(result.status());
}

}  // namespace zoneroute::fuzz
