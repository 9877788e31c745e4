#include "core/formats/sheets/window_cells.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>
#include <vector>

#include "re2/re2.h"

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/formats/amounts.h"
#include "core/formats/time_text.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

using absl::InvalidArgumentError;

absl::StatusOr<Moment> ParseWindowEnd(std::string_view cell, std::string_view heading,
                                      DateOrder order) {
  if (const std::optional<double> unit = UnitOf(heading);
      unit && *unit < kHour && ParseNumber(cell).ok()) {
    ZR_ASSIGN_OR_RETURN(const double seconds, ParseDuration(cell, unit, NumberStyle(';')));
    return Moment{.seconds = seconds, .has_date = seconds >= kPlainlyFromTheEpoch};
  }
  // Its second half would pass for an offset from UTC.
  static const LazyRE2 kRange = {R"((?:^| )\d\d?:\d\d ?-\d\d(?::?\d\d)?$)"};
  if (!RE2::PartialMatch(cell, *kRange)) return ParseMoment(cell, order);
  return InvalidArgumentError("reads as a range, which belongs in a column named window");
}

absl::StatusOr<WrittenWindow> ParseWindow(std::string_view cell, DateOrder order) {
  static const LazyRE2 kSpaced = {R"((.+?) (?:-|to) (.+))"};
  static const LazyRE2 kTight = {R"((.+?) ?[-–—] ?([^-–—]+))"};
  static const LazyRE2 kHalfOfDay = {R"([ap]\.?m\.?$)"};
  const std::string text = FoldId(cell);
  std::string from;
  std::string to;
  if (!RE2::FullMatch(text, *kSpaced, &from, &to) && !RE2::FullMatch(text, *kTight, &from, &to)) {
    return InvalidArgumentError("is not a window such as 09:00-11:00");
  }
  if (RE2::PartialMatch(from, *kHalfOfDay) != RE2::PartialMatch(to, *kHalfOfDay)) {
    return InvalidArgumentError("needs am or pm on both ends, or on neither");
  }
  ZR_ASSIGN_OR_RETURN(const Moment earliest, ParseMoment(from, order));
  ZR_ASSIGN_OR_RETURN(Moment latest, ParseMoment(to, order));
  if (earliest.has_date && !latest.has_date && !earliest.offset_seconds) {
    latest.seconds += kDay * std::floor(earliest.seconds / kDay);
    latest.has_date = true;
  }
  if (earliest.has_date == latest.has_date) return WrittenWindow{earliest, latest};
  return InvalidArgumentError("needs a date on both ends");
}

DayClock::DayClock(std::span<const WrittenWindow> windows, const std::optional<Moment>& departure) {
  std::vector<Moment> moments;
  for (const auto& [earliest, latest] : windows) {
    if (earliest) moments.push_back(*earliest);
    if (latest) moments.push_back(*latest);
  }
  if (departure) moments.push_back(*departure);
  for (const Moment& moment : std::views::reverse(moments)) {
    offset_seconds_ = moment.offset_seconds.value_or(offset_seconds_);
  }
  double first = kInfinity;
  for (const Moment& moment : moments) {
    if (moment.has_date) first = std::min(first, Local(moment));
  }
  if (departure && departure->has_date) first = Local(*departure);
  if (first != kInfinity) midnight_ = kDay * std::floor(first / kDay);
}

double DayClock::SecondsOf(const Moment& moment) const {
  return Local(moment) - (moment.has_date ? midnight_ : 0);
}

double DayClock::Local(const Moment& moment) const {
  return moment.seconds + (moment.offset_seconds ? offset_seconds_ : 0);
}

}  // namespace zoneroute
