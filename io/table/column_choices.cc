#include "io/table/column_choices.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace zoneroute {
namespace {

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || !absl::ascii_isascii(letter);
  };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  if (absl::StrContains(text, '\'') && text.find_first_of("\"$`\\!") == std::string_view::npos)
    return absl::StrCat("\"", text, "\"");
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

}  // namespace

std::string ColumnFlag(std::string_view field, std::string_view heading) {
  return absl::StrCat("--column ", field, "=", ShellWord(heading));
}

std::string IgnoreFlag(std::string_view heading) { return "--ignore-column " + ShellWord(heading); }

}  // namespace zoneroute
