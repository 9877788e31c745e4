#include "io/cells/position_cells.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "io/cells/cell_values.h"
#include "io/cells/earth.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;

// `hemispheres` holds the letter of the positive one, and then that of the negative one.
absl::StatusOr<double> ParseAngle(std::string_view cell, std::string_view hemispheres) {
  static const LazyRE2 kPattern = {R"(([a-z-]?) ?([\d.,]+) ?(?:° ?(?:([\d.,]+) ?['′’] ?)?)"
                                   R"((?:([\d.,]+) ?(?:"|”|''|′′) ?)?)?([a-z]?))"};
  absl::StatusOr<double> plain = ParseNumber(cell);
  std::string mark;
  std::string degrees;
  std::string minutes;
  std::string seconds;
  std::string last_mark;
  if (plain.ok() ||
      !RE2::FullMatch(FoldId(cell), *kPattern, &mark, &degrees, &minutes, &seconds, &last_mark)) {
    return plain;
  }
  mark += last_mark;
  const bool is_marked = mark == "-" || (mark.size() == 1 && absl::StrContains(hemispheres, mark));
  if (!is_marked && (!mark.empty() || minutes.empty())) return plain;
  double angle = 0;
  for (const std::string* part : {&seconds, &minutes, &degrees}) {
    ZR_ASSIGN_OR_RETURN(const double count, ParseNumber(part->empty() ? "0" : *part));
    angle = angle / 60 + count;
  }
  return mark == "-" || mark == hemispheres.substr(1) ? -angle : angle;
}

absl::StatusOr<double> ParseDegrees(std::string_view cell, std::string_view hemispheres, int most) {
  ZR_ASSIGN_OR_RETURN(const double degrees, ParseAngle(cell, hemispheres));
  if (std::abs(degrees) <= most) return degrees;
  return InvalidArgumentError(absl::StrCat("is not from -", most, " to ", most));
}

}  // namespace

absl::StatusOr<double> ParseLatitude(std::string_view cell) {
  return ParseDegrees(cell, "ns", kLatitudeLimit);
}

absl::StatusOr<double> ParseLongitude(std::string_view cell) {
  return ParseDegrees(cell, "ew", kLongitudeLimit);
}

absl::StatusOr<Position> ParsePosition(std::string_view cell, AxisOrder order) {
  static const LazyRE2 kBrackets = {R"((?:srid=4326;)?(point ?)?[(\[] *(.*?) *[)\]])"};
  std::string text = FoldId(cell);
  std::string point;
  if (std::string inside; RE2::FullMatch(text, *kBrackets, &point, &inside))
    text = std::move(inside);
  if (!point.empty()) order = AxisOrder::kLongitudeFirst;
  // The bare comma comes late, since it may be the decimal mark.
  for (const std::string_view separator : {";", "/", "|", ", ", " ", ","}) {
    std::vector<std::string_view> parts = absl::StrSplit(text, separator, absl::SkipWhitespace());
    if (parts.size() != 2) continue;
    if (order == AxisOrder::kLongitudeFirst) std::swap(parts[0], parts[1]);
    const absl::StatusOr<double> latitude = ParseLatitude(parts[0]);
    const absl::StatusOr<double> longitude = ParseLongitude(parts[1]);
    if (latitude.ok() && longitude.ok()) return Position{*latitude, *longitude};
  }
  return InvalidArgumentError(order == AxisOrder::kLatitudeFirst
                                  ? "is not a latitude and a longitude, such as 53.8, -1.55"
                                  : "is not a longitude and a latitude, such as -1.55, 53.8");
}

absl::StatusOr<Position> UnlessUnfound(const Position& position) {
  if (position.latitude != 0 || position.longitude != 0) return position;
  return InvalidArgumentError("the position is 0, 0, as of an address that was not found");
}

}  // namespace zoneroute
