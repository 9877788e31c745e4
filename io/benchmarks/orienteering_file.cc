#include "io/benchmarks/orienteering_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/model/limits.h"
#include "core/model/travel/plane.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using Cells = std::vector<std::string_view>;

enum Key : uint8_t { kPoints, kVehicles, kLimit };
constexpr std::array<std::string_view, 3> kKeys = {"n", "m", "tmax"};

// Spaces and tabs may pad, but two semicolons or commas in a row have an empty cell between them.
// Empty cells around the rest are dropped.
Cells SplitCells(std::string_view line, bool by_commas) {
  Cells cells;
  for (const std::string_view field :
       absl::StrSplit(line, absl::ByAnyChar(by_commas ? ";," : ";"))) {
    const bool has_open_quote = std::ranges::count(field, '"') % 2 != 0;
    const Cells words =
        absl::StrSplit(field, absl::ByAnyChar(has_open_quote ? " \t" : " \t\""), absl::SkipEmpty());
    if (words.empty() && !cells.empty()) cells.emplace_back();
    cells.insert(cells.end(), words.begin(), words.end());
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> ToNumber(std::string_view cell) {
  double value = 0;
  if (!absl::SimpleAtod(absl::StrReplaceAll(cell, {{",", "."}}), &value)) return std::nullopt;
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

class Parser {
 public:
  absl::Status Read(std::string_view line) {
    const Cells loose = SplitCells(line, /*by_commas=*/true);
    if (loose.empty()) return absl::OkStatus();
    const auto* const key = std::ranges::find(kKeys, absl::AsciiStrToLower(loose[0]));
    const bool is_header = key != kKeys.end() && loose.size() > 1 && ToNumber(loose[1]);
    if (is_header && !by_commas_) by_commas_ = SplitCells(line, false)[0] != loose[0];
    if (!by_commas_) return absl::OkStatus();  // A title.
    const Cells cells = SplitCells(line, *by_commas_);
    ZR_RETURN_IF_ERROR(CheckDecimalMark(cells));
    if (is_header) return ReadHeader(static_cast<Key>(key - kKeys.begin()), cells);
    const bool names_columns = points_.empty() && cells.size() > 1 &&
                               absl::EqualsIgnoreCase(cells[0], "x") &&
                               absl::EqualsIgnoreCase(cells[1], "y");
    return names_columns ? absl::OkStatus() : ReadPoint(cells);
  }

  absl::StatusOr<ProblemSpec> Finish() const {
    ZR_RETURN_IF_ERROR(CheckHeader());
    if (Size(points_) < header_[kPoints]) {
      return InvalidArgumentError(
          StrCat("n is ", header_[kPoints], ", but only ", points_.size(), " points follow"));
    }
    ProblemSpec spec{.kind = ProblemKind::kFleet, .travel_times = EuclideanMatrix(points_)};
    const int end = Size(points_) - 1;
    for (int place = 1; place < end; ++place) {
      spec.stops.push_back(
          {.id = StrCat(place), .location = Location{place}, .prize = prizes_[place]});
    }
    for (int vehicle = 1; vehicle <= header_[kVehicles]; ++vehicle) {
      spec.vehicles.push_back(
          {.id = StrCat(vehicle), .end_location = Location{end}, .shift_seconds = header_[kLimit]});
    }
    return spec;
  }

 private:
  static constexpr double kUnset = -1;

  // Beside 3.5, a number such as 1,200 may well mean twelve hundred.
  absl::Status CheckDecimalMark(const Cells& cells) {
    for (const std::string_view cell : cells) {
      const size_t mark = cell.find_first_of(".,");
      if (mark == std::string_view::npos || !ToNumber(cell)) continue;
      if (!decimal_mark_) decimal_mark_ = cell[mark];
      if (cell[mark] != decimal_mark_) {
        return InvalidArgumentError(StrCat(Quoted(cell),
                                           " has another decimal mark than the numbers before it; "
                                           "use one, and no separator for thousands"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadHeader(Key key, const Cells& cells) {
    if (header_[key] != kUnset) return InvalidArgumentError(StrCat(kKeys[key], " is given twice"));
    constexpr std::array<double, 3> kLeast = {2, 1, 0};
    constexpr std::array<double, 3> kMost = {kMaxLocations, kMaxVehicles, kMaxDurationSeconds};
    const double value = cells.size() == 2 ? ToNumber(cells[1]).value_or(kUnset) : kUnset;
    if (value < kLeast[key] || value > kMost[key] ||
        (key != kLimit && value != std::floor(value))) {
      return InvalidArgumentError(StrCat(kKeys[key], " must be one ", key == kLimit ? "" : "whole ",
                                         "number from ", kLeast[key], " to ", kMost[key]));
    }
    header_[key] = value;
    return absl::OkStatus();
  }

  absl::Status CheckHeader() const {
    const auto* const missing = std::ranges::find(header_, kUnset);
    if (missing == header_.end()) return absl::OkStatus();
    return InvalidArgumentError(
        StrCat("the header has no line for ", kKeys[missing - header_.begin()],
               "; it must give n, m and tmax, in UTF-8, before the points"));
  }

  absl::Status ReadPoint(const Cells& cells) {
    ZR_RETURN_IF_ERROR(CheckHeader());
    if (cells.size() != 3) {
      return InvalidArgumentError(
          StrCat("has ", cells.size(), " cells, but a point has x, y and prize"));
    }
    if (Size(points_) == header_[kPoints]) {
      return InvalidArgumentError(StrCat("n is ", header_[kPoints], ", but more points follow"));
    }
    std::array<double, 3> values = {};
    for (int index = 0; index < 3; ++index) {
      const std::optional<double> value = ToNumber(cells[index]);
      if (!value) return InvalidArgumentError(StrCat(Quoted(cells[index]), " is not a number"));
      values[index] = *value;
    }
    if (values[2] < 0) return InvalidArgumentError("the prize is negative");
    points_.push_back({values[0], values[1]});
    prizes_.push_back(values[2]);
    return absl::OkStatus();
  }

  std::optional<bool> by_commas_;  // The first line of the header decides.
  std::optional<char> decimal_mark_;
  std::array<double, 3> header_ = {kUnset, kUnset, kUnset};
  std::vector<Point> points_;
  std::vector<double> prizes_;
};

}  // namespace

absl::StatusOr<ProblemSpec> ParseOrienteeringFile(std::string_view text) {
  const std::string unified = absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
  Parser parser;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(unified, '\n')) {
    ZR_RETURN_IF_ERROR(WithContext(StrCat("line ", ++number), parser.Read(line)));
  }
  return parser.Finish();
}

bool SeemsOrienteeringFile(std::string_view text) {
  static const LazyRE2 kLimitLine = {R"((?im)^[ \t;,"]*tmax[ \t;,"])"};
  return RE2::PartialMatch(text, *kLimitLine);
}

}  // namespace zoneroute
