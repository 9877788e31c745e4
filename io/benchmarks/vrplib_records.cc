#include "io/benchmarks/vrplib_records.h"

#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

constexpr std::string_view kPadding = " \t;,\"";

std::string_view Trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(kPadding);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kPadding) + 1 - first);
}

absl::StatusOr<std::vector<double>> ParseRow(std::string_view line) {
  static const LazyRE2 kThousands = {R"(^-?[1-9]\d{0,2},\d{3}$)"};
  const bool has_other_separator = line.find_first_of(" \t;") != std::string_view::npos;
  std::vector<double> cells;
  for (const std::string_view word : absl::StrSplit(
           line, absl::ByAnyChar(has_other_separator ? " \t;" : ","), absl::SkipEmpty())) {
    const std::string_view cell = Trimmed(word);
    if (cell.empty()) continue;
    double& value = cells.emplace_back();
    if (absl::SimpleAtod(cell, &value) && std::isfinite(value)) continue;
    if (RE2::FullMatch(cell, *kThousands)) {
      return InvalidArgumentError(StrCat(
          Quoted(cell), " may have a decimal comma or a separator for thousands; use a point"));
    }
    if (!absl::SimpleAtod(absl::StrReplaceAll(cell, {{",", "."}}), &value) || !std::isfinite(value))
      return InvalidArgumentError(StrCat(Quoted(cell), " is not a number"));
  }
  return cells;
}

class Parser {
 public:
  absl::Status Read(std::string_view line, int number) {
    static const LazyRE2 kNamed = {R"(([A-Za-z][A-Za-z_]*)([ \t;,"]*:?)(.*))", RE2::Latin1};
    std::string name;
    std::string_view joint;
    std::string_view value;
    if (!RE2::FullMatch(line, *kNamed, &name, &joint, &value)) {
      if (section_ == nullptr) {
        return has_begun() ? InvalidArgumentError(StrCat(Quoted(line), " is in no section"))
                           : absl::OkStatus();
      }
      ZR_ASSIGN_OR_RETURN(std::vector<double> cells, ParseRow(line));
      section_->push_back({number, std::move(cells)});
      return absl::OkStatus();
    }
    absl::AsciiStrToUpper(&name);
    const bool is_section = name.ends_with("_SECTION") && Trimmed(value).empty();
    // Before the first specification, words with no colon are a title.
    if (!is_section && !joint.ends_with(':') && !has_begun()) return absl::OkStatus();
    if (records_.sections.contains(name) ||
        (records_.specifications.contains(name) && name != "COMMENT")) {
      return InvalidArgumentError(StrCat(name, " is given twice"));
    }
    section_ = is_section ? &records_.sections[name] : nullptr;
    if (!is_section) records_.specifications[name] = Trimmed(value);
    return absl::OkStatus();
  }

  VrplibRecords Take() { return std::move(records_); }

 private:
  bool has_begun() const { return !records_.specifications.empty() || !records_.sections.empty(); }

  VrplibRecords records_;
  std::vector<VrplibRecords::Row>* section_ = nullptr;
};

}  // namespace

absl::StatusOr<VrplibRecords> ParseVrplibRecords(std::string_view text) {
  const std::string unified = absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
  Parser parser;
  int number = 0;
  for (const std::string_view whole : absl::StrSplit(unified, '\n')) {
    ++number;
    const std::string_view line = Trimmed(whole.substr(0, whole.find('#')));
    if (absl::EqualsIgnoreCase(line, "EOF")) break;
    if (!line.empty())
      ZR_RETURN_IF_ERROR(WithContext(StrCat("line ", number), parser.Read(line, number)));
  }
  return parser.Take();
}

}  // namespace zoneroute
