#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/civil_time.h"

namespace zoneroute {

// Numbers, dates and times as people write them in tables. Each error is a phrase that can follow
// the cell's name and text, such as "is not a number".

// Whether it is blank, or stands for a blank as "-", "n/a" and "NULL" do. Not for ids, where "NA"
// is a name like any other.
bool MeansNothing(std::string_view cell);
// Whether a cell is blank, or what a failed look-up leaves. "NA" and "None" could name real zones.
bool MeansNoZone(std::string_view cell);

// Whether it is the label of a row of totals.
bool MeansTotal(std::string_view cell);

// The items of a cell that has commas, semicolons, bars or line ends between them.
std::vector<std::string> SplitList(std::string_view cell);

absl::StatusOr<bool> ParseYesOrNo(std::string_view cell);

// With a decimal point or comma, and no mark between thousands.
absl::StatusOr<double> ParseNumber(std::string_view cell);

// Refuses 1.000 and 1,000, which may be one or a thousand.
absl::StatusOr<int64_t> ParseWholeNumber(std::string_view cell);

// How to read 01/02/2024.
enum class DateOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

// The only order in which a cell's date can be read, as with 31/01/2024. kUnknown if there is none.
DateOrder OrderShownBy(std::string_view cell);

// Takes 2024-01-31, 2024/1/31, 20240131, 31.01.2024, 31/01/24, 1/31/2024, 31 Jan 2024, January 31,
// 2024, and a spreadsheet's day number. A time may follow. FAILED_PRECONDITION if the order is
// unknown and matters.
absl::StatusOr<absl::CivilDay> ParseDate(std::string_view cell, DateOrder order);

struct Moment {
  double seconds = 0;  // From midnight, or if it has a date, from the Unix epoch.
  bool has_date = false;
  std::optional<double> offset_seconds;  // From UTC, if it gave one. `seconds` is then in UTC.
};

// Takes 14:05, 14:05:30.5, 14h05, 2:05 pm and 2pm, with or without a date in front and an offset
// from UTC behind. Also takes a spreadsheet's day number with a fraction.
absl::StatusOr<Moment> ParseMoment(std::string_view cell, DateOrder order);

}  // namespace zoneroute
