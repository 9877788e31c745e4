#include "io/text/token_file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text_file.h"

namespace zoneroute {

absl::StatusOr<std::vector<std::string>> ReadTokens(const std::filesystem::path& path) {
  constexpr size_t kLeastLength = 16;
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadText(path, "UTF-8"));
  std::vector<std::string> tokens;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const std::string_view token = absl::StripAsciiWhitespace(line);
    if (token.empty() || token.starts_with('#')) continue;
    if (token.size() < kLeastLength || !std::ranges::all_of(token, absl::ascii_isgraph)) {
      return InFile(path, absl::InvalidArgumentError(
                              absl::StrCat("line ", number, " is not a token of at least ",
                                           kLeastLength, " ASCII characters with no space")));
    }
    tokens.emplace_back(token);
  }
  return tokens;
}

}  // namespace zoneroute
