#include "core/formats/amounts.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/formats/cell_values.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;

const RE2& UnitAtEnd() {
  static const LazyRE2 kUnit = {
      R"((?:(seconds|secs?|[ _(\[]s)|(minutes|mins?)|hours|hrs|[ _(\[]h)[.)\]]*$)"};
  return *kUnit;
}

bool IsDigits(std::string_view text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

std::string WithoutThousands(const std::string& number) {
  static const LazyRE2 kByCommas = {R"([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)"};
  static const LazyRE2 kByPoints = {R"([1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)"};
  static const LazyRE2 kByOthers = {R"([1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d+)?)"};
  if (RE2::FullMatch(number, *kByCommas)) return absl::StrReplaceAll(number, {{",", ""}});
  if (RE2::FullMatch(number, *kByPoints)) return absl::StrReplaceAll(number, {{".", ""}});
  if (!RE2::FullMatch(number, *kByOthers)) return number;
  return absl::StrReplaceAll(number, {{" ", ""}, {"'", ""}, {"’", ""}});
}

// Infinity would pass for a missing road, or for no limit.
absl::StatusOr<double> Finite(double seconds) {
  if (std::isinf(seconds)) return InvalidArgumentError("is too large");
  return seconds;
}

}  // namespace

bool MayHaveThousands(std::string_view cell) {
  if (cell.size() < 5 || cell.size() > 7 || cell.front() == '0') return false;
  const size_t mark = cell.size() - 4;
  return (cell[mark] == '.' || cell[mark] == ',') && IsDigits(cell.substr(0, mark)) &&
         IsDigits(cell.substr(mark + 1));
}

void NumberStyle::Observe(std::string_view cell) {
  const size_t mark = cell.find_last_of(".,");
  if (mark == std::string_view::npos || mark == 0 || cell.find(cell[mark]) != mark ||
      !IsDigits(cell.substr(mark - 1, 1)) || !IsDigits(cell.substr(mark + 1)) ||
      MayHaveThousands(cell)) {
    return;
  }
  (cell[mark] == '.' ? has_decimal_point_ : has_decimal_comma_) = true;
}

absl::StatusOr<double> NumberStyle::Parse(std::string_view cell) const {
  std::string text(cell);
  if (MayHaveThousands(cell)) {
    const char mark = cell[cell.size() - 4];
    const bool plainly_decimal = !has_decimal_comma_ && separator_ == ',' && mark == '.';
    if (has_decimal_point_ == has_decimal_comma_ && !plainly_decimal) {
      return InvalidArgumentError(
          "may have decimals or thousands; drop the mark, or add a 0 to the decimals");
    }
    if (mark != (has_decimal_comma_ ? ',' : '.')) std::erase(text, mark);
  }
  // A matrix has millions of cells, and nearly all are this plain.
  std::ranges::replace(text, ',', '.');
  double value = 0;
  if (text.find_first_not_of("0123456789.") == std::string::npos &&
      absl::SimpleAtod(text, &value) && std::isfinite(value)) {
    return value;
  }
  return ParseNumber(WithoutThousands(FoldId(cell)));
}

std::optional<double> UnitOf(std::string_view heading) {
  std::string seconds;
  std::string minutes;
  if (!RE2::PartialMatch(FoldId(heading), UnitAtEnd(), &seconds, &minutes)) return std::nullopt;
  if (!seconds.empty()) return 1;
  return minutes.empty() ? kHour : kMinute;
}

std::string WithoutUnit(std::string_view heading) {
  std::string folded = FoldId(heading);
  RE2::Replace(&folded, UnitAtEnd(), "");
  return folded;
}

absl::StatusOr<double> ParseDuration(std::string_view cell, std::optional<double> unit,
                                     const NumberStyle& style) {
  static const LazyRE2 kClock = {R"((\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?)"};
  static const LazyRE2 kHoursAndMinutes = {R"((\d+) ?h ?([0-5]\d)())"};
  static const LazyRE2 kWithUnits = {R"((?:([\d.,]+) ?(?:h|hrs?|hours?))? ?)"
                                     R"((?:([\d.,]+) ?(?:m|mins?|minutes?)\.?)? ?)"
                                     R"((?:([\d.,]+) ?(?:s|secs?|seconds?)\.?)?)"};
  const absl::StatusOr<double> plain = style.Parse(cell);
  if (plain.ok() && (unit || *plain == 0)) return Finite(*plain * unit.value_or(0));
  if (plain.ok()) return InvalidArgumentError("has no unit, such as s, min or h");
  if (MayHaveThousands(cell)) return plain.status();

  const std::string text = FoldId(cell);
  std::string hours;
  std::string minutes;
  std::string seconds;
  if (RE2::FullMatch(text, *kClock, &hours, &minutes, &seconds)) {
    if (seconds.empty() && unit != kHour) {
      return InvalidArgumentError(
          "may be hours and minutes, or minutes and seconds; write h:mm:ss");
    }
  } else if (text.empty() ||
             (!RE2::FullMatch(text, *kHoursAndMinutes, &hours, &minutes, &seconds) &&
              !RE2::FullMatch(text, *kWithUnits, &hours, &minutes, &seconds))) {
    return InvalidArgumentError("is not a duration such as 5 min or 0:05:00");
  }
  double total = 0;
  for (const std::string* part : {&hours, &minutes, &seconds}) {
    ZR_ASSIGN_OR_RETURN(const double count, style.Parse(part->empty() ? "0" : *part));
    total = 60 * total + count;
  }
  return Finite(total);
}

}  // namespace zoneroute
