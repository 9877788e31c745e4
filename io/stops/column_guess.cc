#include "io/stops/column_guess.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "re2/re2.h"

#include "core/base/text.h"
#include "io/cells/amounts.h"
#include "io/cells/cell_values.h"
#include "io/stops/heading_words.h"

namespace zoneroute {
namespace {

using enum ColumnGuess::Verdict;
using Field = stop_column::Column;
using Guess = std::optional<ColumnGuess>;

ColumnGuess PlainIf(bool is_plain, Field field, std::string_view holds) {
  return {is_plain ? kPlain : kDoubtful, field, holds};
}

// Tries each subject in turn. A function gives nothing if the column is not of its subject.
class Guesser {
 public:
  Guesser(std::string_view heading, const Table::Sample& sample, CellKind kind)
      : heading_(heading), words_(heading), sample_(sample), kind_(kind) {}

  ColumnGuess Run() const {
    for (const auto subject : {&Guesser::AsPosition, &Guesser::AsTimes, &Guesser::AsAmounts,
                               &Guesser::AsNumbersOfTime, &Guesser::AsDays, &Guesser::AsLabels}) {
      if (const Guess guess = (this->*subject)()) return *guess;
    }
    return {};
  }

 private:
  bool IsNumeric() const { return kind_ == CellKind::kNumber || kind_ == CellKind::kDegrees; }

  Guess AsPosition() const {
    const size_t latitude = words_.Find(Topic::kLatitude);
    const size_t longitude = words_.Find(Topic::kLongitude);
    const bool is_elsewhere = words_.Has(Topic::kOtherPlace);
    if (kind_ == CellKind::kPosition) {
      // GeoJSON has the longitude first, and so may any pair in square brackets.
      const bool is_like_geojson =
          latitude == longitude && sample_.values.begin()->starts_with('[');
      const Field field = longitude < latitude || is_like_geojson ? Field::kLngLat : Field::kLatLng;
      return PlainIf(!is_elsewhere && !is_like_geojson, field, "positions");
    }
    if (!IsNumeric()) return std::nullopt;
    if (latitude != longitude) {
      return PlainIf(!is_elsewhere, latitude < longitude ? Field::kLatitude : Field::kLongitude,
                     "coordinates");
    }
    if (kind_ != CellKind::kDegrees) return std::nullopt;
    if (words_.Has(Topic::kLatitudeHint)) return ColumnGuess{kHarmless, Field::kLatitude};
    if (words_.Has(Topic::kLongitudeHint)) return ColumnGuess{kHarmless, Field::kLongitude};
    return std::nullopt;
  }

  // The end of a window that the heading speaks of, if just one.
  std::optional<Field> WindowEnd() const {
    const bool opens = words_.Has(Topic::kOpening);
    if (opens == words_.Has(Topic::kClosing)) return std::nullopt;
    return opens != words_.Has(Topic::kNegation) ? Field::kEarliest : Field::kLatest;
  }

  bool SaysWindowEnd() const {
    const auto says = [&](Topic end) {
      return words_.Says({end, Topic::kNegation, Topic::kWindow, Topic::kTime, Topic::kTimeUnit,
                          Topic::kDate, Topic::kDelivery, Topic::kService});
    };
    return says(Topic::kOpening) || says(Topic::kClosing);
  }

  bool SaysService() const {
    // "Time at stop" is the service, but "Delivery time" may be the trip.
    return words_.Says({Topic::kService, Topic::kTime, Topic::kTimeUnit}) ||
           (words_.Has(Topic::kSpot) && kind_ != CellKind::kTimeOfDay &&
            (words_.Says({Topic::kTime, Topic::kTimeUnit}) || words_.Says({Topic::kTimeUnit})));
  }

  ColumnGuess AsWindow() const {
    const bool is_plain =
        words_.Says({Topic::kWindow, Topic::kTime, Topic::kTimeUnit, Topic::kService}) ||
        words_.Says({Topic::kOpening, Topic::kClosing, Topic::kTime, Topic::kTimeUnit}) ||
        words_.Says({Topic::kTime}) || words_.Says({Topic::kTimeUnit});
    return PlainIf(is_plain, Field::kWindow, "ranges of time");
  }

  Guess AsMoments() const {
    const std::optional<Field> end = WindowEnd();
    if (end) return PlainIf(SaysWindowEnd(), *end, "times");
    if (kind_ == CellKind::kTimestamp) {
      if (words_.Has(Topic::kRecord) && !words_.HasAny({Topic::kWindow, Topic::kDelivery}))
        return ColumnGuess();
    } else if (words_.Has(Topic::kService)) {  // A duration such as 0:05:00 looks like a time.
      return PlainIf(SaysService(), Field::kService, "durations");
    }
    if (words_.HasAny({Topic::kRecord, Topic::kOtherPlace}))
      return ColumnGuess{kDoubtful, std::nullopt, "times"};
    return ColumnGuess{kDoubtful, Field::kDeliveryTime, "times"};
  }

  // Whether a heading that speaks of something else may yet be about hours, as "Post office hours"
  // is.
  bool SpeaksOfHours() const {
    return words_.HasAny({Topic::kTime, Topic::kTimeUnit, Topic::kWindow});
  }

  Guess AsTimes() const {
    switch (kind_) {
      case CellKind::kTimeRange:
        return AsWindow();
      case CellKind::kNumberRange:
        if (words_.HasAny({Topic::kUnrelated, Topic::kIdentifier}) && !SpeaksOfHours())
          return std::nullopt;
        return PlainIf(words_.Says({Topic::kWindow, Topic::kTime}), Field::kWindow, "ranges");
      case CellKind::kTimeOfDay:
      case CellKind::kTimestamp:
        return AsMoments();
      case CellKind::kDuration:
        if (words_.Has(Topic::kUnrelated) && !words_.HasAny({Topic::kTime, Topic::kService}))
          return std::nullopt;
        return PlainIf(SaysService(), Field::kService, "durations");
      case CellKind::kTimeInText:
        if (words_.Has(Topic::kNotes)) return ColumnGuess{kNotesWithTimes};
        if (words_.HasAny({Topic::kRecord, Topic::kUnrelated}) && !SpeaksOfHours())
          return std::nullopt;
        return ColumnGuess{kDoubtful, WindowEnd().value_or(Field::kWindow), "times"};
      default:
        return std::nullopt;
    }
  }

  // Planners' times are round, as measurements are not.
  bool AreMultiples(double step, double most) const {
    return std::ranges::all_of(sample_.values, [&](const std::string& value) {
      const double number = ParseNumber(value).value_or(-1);
      return number >= 0 && number <= most && std::fmod(number, step) == 0;
    });
  }

  bool AllMatch(const RE2& pattern) const {
    return std::ranges::all_of(sample_.values, [&](const std::string& value) {
      return MeansNothing(value) || RE2::FullMatch(FoldId(value), pattern);
    });
  }

  // Round times of day: in hours, minutes, seconds or days, as 0930 or 9.30, or from the epoch.
  bool AreRoundTimes() const {
    static const LazyRE2 kClock = {R"((?:[01]?\d|2[0-4])[.,][0-5][05])"};
    const auto is_part_of_day = [](const std::string& value) {
      const double minutes = ParseNumber(value).value_or(-1) * kDay / kMinute;
      return minutes > 0 && minutes < kDay / kMinute && std::abs(std::remainder(minutes, 5)) < 0.01;
    };
    return AreMultiples(0.5, /*most=*/24) || AreMultiples(5, /*most=*/2400) ||
           AreMultiples(5 * kMinute, /*most=*/4e9) || AllMatch(*kClock) ||
           std::ranges::all_of(sample_.values, is_part_of_day);
  }

  // "No. of boxes" is an amount, but "Box no." is an id.
  Guess AsAmounts() const {
    if (!IsNumeric()) return std::nullopt;
    if (words_.Has(Topic::kPrize)) return ColumnGuess{kDoubtful, Field::kPrize, "numbers"};
    static const LazyRE2 kMeasure = {R"([\d.,]+ ?(?:kgs?|lbs?|t|l|m3|cbm))"};
    if (AllMatch(*kMeasure)) return ColumnGuess{kPlain, Field::kLoad, "amounts"};
    const bool is_id = words_.Has(Topic::kIdentifier) &&
                       words_.Find(Topic::kIdentifier) > words_.Find(Topic::kLoad);
    // The (s) of "Item(s)" is no unit of time.
    if (!words_.Has(Topic::kLoad) || is_id || UnitOf(heading_).value_or(1) != 1 ||
        words_.HasAny({Topic::kTime, Topic::kUnrelated})) {
      return std::nullopt;
    }
    return PlainIf(!words_.Has(Topic::kVehicle), Field::kLoad, "amounts");
  }

  Guess AsNumbersOfTime() const {
    if (!IsNumeric()) return std::nullopt;
    const bool has_unit = UnitOf(heading_) && words_.HasAny({Topic::kTimeUnit, Topic::kSomeTime});
    const bool is_surely_timed =
        has_unit || (words_.Has(Topic::kService) && words_.HasAny({Topic::kTime, Topic::kSpot})) ||
        (words_.Has(Topic::kTime) && words_.Has(Topic::kVehicle));
    if (!is_surely_timed && words_.HasAny({Topic::kIdentifier, Topic::kUnrelated, Topic::kRecord,
                                           Topic::kZone, Topic::kVehicle})) {
      return std::nullopt;
    }
    const bool is_timed =
        has_unit || words_.Says({Topic::kTimeUnit}) ||
        words_.HasAny({Topic::kTime, Topic::kSomeTime, Topic::kWindow, Topic::kService});
    if (const std::optional<Field> end = WindowEnd(); end && (is_timed || SaysWindowEnd())) {
      // "Minutes late" would be read without a question, while "Due date" must first get a unit.
      const bool is_end = has_unit ? words_.Has(Topic::kWindow)
                                   : is_timed || (words_.Has(Topic::kDate) && !AreDayNumbers());
      return PlainIf(is_end && SaysWindowEnd(), *end, "numbers that may be times");
    }
    constexpr std::string_view kHolds = "numbers that may be durations";
    if (is_timed) return PlainIf(SaysService(), Field::kService, kHolds);
    if (AreMultiples(1, /*most=*/5)) return std::nullopt;  // Counts, ratings and flags.
    if (sample_.filled > 1 && AreMultiples(5, /*most=*/120))
      return ColumnGuess{kPossible, Field::kService, kHolds};
    if (AreRoundTimes()) {
      // Only a clock writes 930 as 0930, and only in quarters of an hour is that sure.
      static const LazyRE2 kQuarter = {R"((?:[01]\d|2[0-3])(?:00|15|30|45))"};
      const bool is_clock = AllMatch(*kQuarter) && sample_.values.begin()->starts_with('0');
      return is_clock ? ColumnGuess{kDoubtful, Field::kLatest, "numbers that may be times"}
                      : ColumnGuess{kHarmless, Field::kWindow, "numbers that may be times"};
    }
    return std::nullopt;
  }

  bool AreDayNumbers() const {
    return std::ranges::all_of(sample_.values, [](const std::string& value) {
      return ParseDate(value, DateOrder::kUnknown).ok();
    });
  }

  // Stops that are due on different days do not belong in one plan.
  Guess AsDays() const {
    const auto says = [&](Topic topic) {
      return words_.Says({topic, Topic::kDate, Topic::kDelivery, Topic::kService, Topic::kClosing});
    };
    const bool names_days = kind_ == CellKind::kDate
                                ? says(Topic::kDate) || says(Topic::kDelivery)
                                : words_.Says({Topic::kDate, Topic::kDelivery});
    if (IsNumeric() || sample_.values.size() < 2 || !names_days) return std::nullopt;
    if (kind_ == CellKind::kDate) {
      const auto day_of = [](const std::string& value) {
        return ParseDate(value, DateOrder::kDayFirst)
            .value_or(ParseDate(value, DateOrder::kMonthFirst).value_or(absl::CivilDay()));
      };
      const auto [first, last] = std::ranges::minmax(sample_.values, {}, day_of);
      if (day_of(first) == day_of(last)) return std::nullopt;
    }
    return ColumnGuess{kDoubtful, std::nullopt, "different days"};
  }

  Guess AsLabels() const {
    const auto is_yes_or_no = [](const std::string& value) { return ParseYesOrNo(value).ok(); };
    const bool are_flags = std::ranges::all_of(sample_.values, is_yes_or_no);
    const bool says_window =
        words_.Says({Topic::kWindow, Topic::kTime, Topic::kOpening, Topic::kClosing, Topic::kDate,
                     Topic::kDelivery, Topic::kService});
    const bool says_hours =
        (kind_ == CellKind::kText || kind_ == CellKind::kNotes) &&
        words_.HasAny({Topic::kTime, Topic::kTimeUnit}) &&
        (SaysWindowEnd() || words_.Says({Topic::kTime}) || words_.Says({Topic::kTimeUnit}));
    if ((says_window || says_hours) && !are_flags)
      return ColumnGuess{kDoubtful, WindowEnd().value_or(Field::kWindow), "what may be windows"};
    if (words_.Has(Topic::kPrize)) return ColumnGuess{kDoubtful, Field::kPrize, "priorities"};
    if (words_.Has(Topic::kRequired) && are_flags)
      return ColumnGuess{kDoubtful, Field::kRequired, "yes or no"};
    if (words_.Says({Topic::kVehicle, Topic::kIdentifier, Topic::kName, Topic::kClosing}))
      return ColumnGuess{sample_.values.size() > 1 ? kVehicles : kHarmless};
    if (words_.Says({Topic::kZone, Topic::kIdentifier, Topic::kName}))
      return ColumnGuess{kPlain, Field::kZone, "zones"};
    if (words_.Says({Topic::kName}) && !IsNumeric()) return ColumnGuess{kPlain, Field::kName};
    if (words_.Says({Topic::kIdentifier}) && !words_.Has(Topic::kUnrelated))
      return ColumnGuess{kPlain, Field::kOrder};
    if (std::ranges::any_of(sample_.values, IsWordForDepot))
      return ColumnGuess{kHarmless, Field::kType};
    if (kind_ == CellKind::kNotes && !words_.Has(Topic::kUnrelated))
      return ColumnGuess{kNotesWithTimes};
    return std::nullopt;
  }

  std::string_view heading_;
  HeadingWords words_;
  const Table::Sample& sample_;
  CellKind kind_;
};

}  // namespace

ColumnGuess GuessColumn(std::string_view heading, const Table::Sample& sample, CellKind kind) {
  return kind == CellKind::kBlank ? ColumnGuess() : Guesser(heading, sample, kind).Run();
}

}  // namespace zoneroute
