#include "io/cells/cell_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "io/cells/amounts.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;

// Respells 9am, 9.30 pm, 9h, 9h30 and 9.30 Uhr at the end of a folded cell.
std::string WithColon(std::string cell) {
  static const LazyRE2 kOClock = {R"((^| )(\d\d?)[:.](\d\d) ?(?:uhr|uur)$)"};
  static const LazyRE2 kHoursAfterColon = {R"((:\d\d) ?(?:h|hrs)\.?$)"};
  static const LazyRE2 kWholeHour = {R"((^| )(\d\d?) ?(?:h|uhr|uur|([ap]\.?m\.?))$)"};
  static const LazyRE2 kByLetter = {R"((^| )(\d\d?) ?h ?(\d\d)$)"};
  static const LazyRE2 kByPoint = {R"((^| )(\d\d?)\.(\d\d ?[ap]\.?m\.?)$)"};
  if (cell.ends_with('r')) RE2::Replace(&cell, *kOClock, R"(\1\2:\3)");
  if (absl::StrContains(cell, ':')) {
    if (!absl::ascii_isdigit(cell.back())) RE2::Replace(&cell, *kHoursAfterColon, R"(\1)");
    return cell;
  }
  RE2::Replace(&cell, *kWholeHour, R"(\1\2:00\3)");
  RE2::Replace(&cell, *kByLetter, R"(\1\2:\3)");
  RE2::Replace(&cell, *kByPoint, R"(\1\2:\3)");
  return cell;
}

// A folded cell, split before its time of day, if it has one.
std::pair<std::string, std::string> SplitOffTime(std::string_view cell) {
  static const LazyRE2 kPattern = {R"((?:(.*?)(?:t|,? +))?(\d{1,2}:\d\d.*))"};
  std::pair<std::string, std::string> parts;
  std::string folded = WithColon(FoldId(cell));
  if (!RE2::FullMatch(folded, *kPattern, &parts.first, &parts.second))
    parts.first = std::move(folded);
  return parts;
}

std::optional<absl::CivilDay> DayOf(std::string_view year_digits, int month, int day) {
  // Databases put a bare time on a day of 1899, and write 0001-01-01 for a blank.
  constexpr int kFirstYear = 1899;
  int year = 0;
  if (!absl::SimpleAtoi(year_digits, &year)) return std::nullopt;
  if (year_digits.size() == 2) year += 2000;
  if (year < kFirstYear) return std::nullopt;
  const absl::CivilDay civil(year, month, day);
  return civil.month() == month && civil.day() == day ? std::optional(civil) : std::nullopt;
}

double SecondsAtStartOf(absl::CivilDay day) {
  return static_cast<double>(absl::CivilSecond(day) - absl::CivilSecond());
}

// From 1, or 0 if it is not one.
int MonthNamed(std::string_view word) {
  constexpr std::array<std::string_view, 12> kMonths = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const auto* const found = std::ranges::find_if(
      kMonths, [&](std::string_view month) { return month.starts_with(word); });
  return found == kMonths.end() ? 0 : 1 + static_cast<int>(found - kMonths.begin());
}

// The day that a date means in each order. Most spellings mean one day in both.
struct Readings {
  std::optional<absl::CivilDay> day_first;
  std::optional<absl::CivilDay> month_first;
};

Readings ReadingsOf(const std::string& date, DateOrder order) {
  static const LazyRE2 kYearFirst = {R"((\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?)"};
  static const LazyRE2 kCompact = {R"((\d{4})(\d\d)(\d\d))"};
  static const LazyRE2 kDotted = {R"((\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d))"};
  static const LazyRE2 kYearLast = {R"((\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d))"};
  static const LazyRE2 kAllShort = {R"(\d\d-\d\d?-\d\d?)"};
  static const LazyRE2 kDayAndName = {R"((\d\d?)\.?[- ]([a-z]{3,})\.?[-, ]+(\d{4}|\d\d))"};
  static const LazyRE2 kNameAndDay = {R"(([a-z]{3,})\.? (\d\d?),? (\d{4}))"};
  static const LazyRE2 kDayNumber = {R"((\d{5})(?:[.,]\d+)?)"};
  if (RE2::FullMatch(date, *kAllShort)) return {};  // The year is as often first as last.
  std::string year;
  int month = 0;
  int day = 0;
  std::string name;
  std::optional<absl::CivilDay> only;
  if (RE2::FullMatch(date, *kYearFirst, &year, &month, &day) ||
      RE2::FullMatch(date, *kCompact, &year, &month, &day)) {
    only = DayOf(year, month, day);
  } else if (RE2::FullMatch(date, *kDotted, &day, &month, &year)) {
    if (order == DateOrder::kMonthFirst) std::swap(day, month);
    only = DayOf(year, month, day);
  } else if (int first = 0, second = 0; RE2::FullMatch(date, *kYearLast, &first, &second, &year)) {
    return {DayOf(year, second, first), DayOf(year, first, second)};
  } else if (RE2::FullMatch(date, *kDayAndName, &day, &name, &year) ||
             RE2::FullMatch(date, *kNameAndDay, &name, &day, &year)) {
    only = DayOf(year, MonthNamed(name), day);
  } else if (RE2::FullMatch(date, *kDayNumber, &day)) {
    only = absl::CivilDay(1899, 12, 30) + day;
  }
  return {only, only};
}

// Since midnight in UTC, which an offset may take below 0 or beyond a day.
std::optional<Moment> TimeOfDay(const std::string& time) {
  static const LazyRE2 kPattern = {
      R"((\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?)"
      R"((z|utc|([+-]\d\d):?(\d\d)?)?)"};
  int hour = 0;
  int minute = 0;
  std::string second;
  std::string half;
  std::string zone;
  std::string offset_hours;
  std::string offset_minutes;
  if (!RE2::FullMatch(time, *kPattern, &hour, &minute, &second, &half, &zone, &offset_hours,
                      &offset_minutes) ||
      hour > (half.empty() ? 47 : 12)) {  // Timetables go on counting after midnight.
    return std::nullopt;
  }
  if (!half.empty()) hour = hour % 12 + (half == "p" ? 12 : 0);
  const auto number = [](const std::string& part) { return ParseNumber(part).value_or(0); };
  const double offset = std::copysign(60 * std::abs(number(offset_hours)) + number(offset_minutes),
                                      number(offset_hours));
  return Moment{.seconds = 60 * (60 * hour + minute - offset) + number(second),
                .offset_seconds = zone.empty() ? std::nullopt : std::optional(60 * offset)};
}

}  // namespace

bool MeansNothing(std::string_view cell) {
  static const LazyRE2 kPattern = {R"([-–—]*|\\n|n/?a|null|none|nan|nat|any(?: ?time)?|all day)"};
  return RE2::FullMatch(FoldId(cell), *kPattern);
}

bool MeansNoZone(std::string_view cell) {
  static const LazyRE2 kPattern = {R"([-–—?]*|\\n|#?n/a|#\pL+[!?]|null|nan)"};
  return RE2::FullMatch(FoldId(cell), *kPattern);
}

bool MeansTotal(std::string_view cell) {
  static const LazyRE2 kPattern = {"(?:grand )?total|sum|summe|gesamt"};
  return RE2::FullMatch(FoldId(cell), *kPattern);
}

std::vector<std::string> SplitList(std::string_view cell) {
  if (MeansNothing(cell)) return {};
  std::vector<std::string> items =
      absl::StrSplit(cell, absl::ByAnyChar(",;|\n"), absl::SkipWhitespace());
  for (std::string& item : items) absl::StripAsciiWhitespace(&item);
  return items;
}

absl::StatusOr<bool> ParseYesOrNo(std::string_view cell) {
  static const LazyRE2 kYes = {R"(yes|y|true|1(?:[.,]0)?|x|ja|wahr|oui|vrai|s[ií]|verdadero)"};
  static const LazyRE2 kNo = {R"(no|n|false|0(?:[.,]0)?|nein|falsch|non|faux|falso)"};
  if (RE2::FullMatch(FoldId(cell), *kYes)) return true;
  if (RE2::FullMatch(FoldId(cell), *kNo)) return false;
  return InvalidArgumentError("is neither yes nor no");
}

absl::StatusOr<double> ParseNumber(std::string_view cell) {
  const std::string text =
      absl::StrReplaceAll(FoldId(cell), {{",", "."}, {"\u2212", "-"}, {"°", ""}});
  double value = 0;
  if (text.find('x') == std::string::npos && absl::SimpleAtod(text, &value) &&
      std::isfinite(value)) {
    return value;
  }
  return InvalidArgumentError("is not a number");
}

absl::StatusOr<int64_t> ParseWholeNumber(std::string_view cell) {
  if (MayHaveThousands(cell)) {
    return InvalidArgumentError("may have decimals or thousands; write it with neither");
  }
  ZR_ASSIGN_OR_RETURN(const double value, ParseNumber(cell));
  if (value != std::round(value) || std::abs(value) > 1e15) {
    return InvalidArgumentError("is not a whole number of at most 15 digits");
  }
  return static_cast<int64_t>(value);
}

DateOrder OrderShownBy(std::string_view cell) {
  const auto [day_first, month_first] = ReadingsOf(SplitOffTime(cell).first, DateOrder::kUnknown);
  if (day_first.has_value() == month_first.has_value()) return DateOrder::kUnknown;
  return day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

absl::StatusOr<absl::CivilDay> ParseDate(std::string_view cell, DateOrder order) {
  const auto [day_first, month_first] = ReadingsOf(SplitOffTime(cell).first, order);
  if (!day_first && !month_first) return InvalidArgumentError("is not a date such as 2024-01-31");
  if (order == DateOrder::kUnknown && day_first != month_first) {
    return absl::FailedPreconditionError(
        "may have the day or the month first; say which with --date-order");
  }
  const bool by_month = order == DateOrder::kMonthFirst;
  if (const std::optional<absl::CivilDay> day = by_month ? month_first : day_first) return *day;
  return InvalidArgumentError(by_month ? "is not a date with the month first, as the others are"
                                       : "is not a date with the day first, as the others are");
}

absl::StatusOr<Moment> ParseMoment(std::string_view cell, DateOrder order) {
  static const LazyRE2 kDayAndFraction = {R"((\d{5})([.,]\d+))"};
  if (std::string day, fraction; RE2::FullMatch(cell, *kDayAndFraction, &day, &fraction)) {
    ZR_ASSIGN_OR_RETURN(const absl::CivilDay date, ParseDate(day, order));
    return Moment{SecondsAtStartOf(date) + std::round(kDay * ParseNumber(fraction).value_or(0)),
                  true};
  }
  const auto [date, time] = SplitOffTime(cell);
  std::optional<Moment> moment = TimeOfDay(time);
  if (!moment) return InvalidArgumentError("is not a time such as 14:05");
  if (date.empty()) return *moment;
  ZR_ASSIGN_OR_RETURN(const absl::CivilDay day, ParseDate(date, order));
  moment->seconds += SecondsAtStartOf(day);
  moment->has_date = true;
  return *moment;
}

}  // namespace zoneroute
