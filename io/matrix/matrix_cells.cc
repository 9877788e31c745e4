#include "io/matrix/matrix_cells.h"

#include <array>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"

#include "core/base/text.h"
#include "core/model/limits.h"
#include "core/model/travel/travel_matrix.h"

namespace zoneroute {

using absl::InvalidArgumentError;
using absl::StrCat;

bool MeansNoRoad(std::string_view cell) {
  constexpr std::array<std::string_view, 7> kWords = {"infinity", "inf", "∞", "null",
                                                      "none",     "nan", "na"};
  return absl::c_any_of(kWords, [&](auto word) { return absl::EqualsIgnoreCase(cell, word); });
}

double OrNoRoad(double seconds) { return seconds <= kMaxDurationSeconds ? seconds : kInfinity; }

absl::StatusOr<double> ParseTravelTime(std::string_view cell, double unit,
                                       const NumberStyle& style) {
  if (MeansNoRoad(cell)) return kInfinity;
  absl::StatusOr<double> seconds = style.Parse(cell);
  // The product may overflow, which ParseDuration would refuse. pandas puts days before a time.
  seconds = seconds.ok() ? *seconds * unit
                         : ParseDuration(absl::StripPrefix(cell, "0 days "), unit, style);
  if (seconds.ok() && *seconds >= 0) return OrNoRoad(*seconds);
  if (double huge = 0; absl::SimpleAtod(cell, &huge) && huge == kInfinity) return kInfinity;
  if (unit != kHour && ParseDuration(cell, kHour, style).ok() && !seconds.ok())
    return InvalidArgumentError(
        "may be h:mm or m:ss; for the first add --matrix-unit hours, or write h:mm:ss");
  if (!seconds.ok() && cell.find_first_of("0123456789") != std::string_view::npos) return seconds;
  return InvalidArgumentError("is not a travel time; where there is no road, write Infinity");
}

absl::Status RefuseOtherUnit(std::string_view words) {
  static const LazyRE2 kUnit = {R"((?:^|[^a-z])(minut[a-z]*|mins?|hours|hrs?|ms|\([hm]\)|)"
                                R"(distances?|km|miles|(?:kilo)?met(?:er|re)s)(?:$|[^a-z]))"};
  std::string unit;
  if (!RE2::PartialMatch(FoldId(words), *kUnit, &unit)) return absl::OkStatus();
  return InvalidArgumentError(
      StrCat("speaks of ", unit, "; the cells must be times, and --matrix-unit says in what"));
}

absl::Status CheckMatrixSize(size_t size) {
  if (size <= kMaxLocations) return absl::OkStatus();
  return InvalidArgumentError(
      StrCat("has more than ", kMaxLocations, " places, which is the limit"));
}

}  // namespace zoneroute
