#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace zoneroute {

// What a word of a heading may speak of.
enum class Topic : uint8_t {
  kFiller,  // Adds nothing, like "of" and "delivery".
  kSpot,    // The fillers that mean the place of a stop.
  kTime,
  kSomeTime,  // The time of something unknown, like "lunchtime".
  kTimeUnit,
  kDate,
  kDelivery,  // Of the visit itself, which makes a date or a time beside it matter.
  kWindow,
  kOpening,
  kClosing,
  kNegation,
  kService,
  kRecord,  // Of when something was done in the office.
  kLatitude,
  kLongitude,
  kLatitudeHint,  // Enough to suggest a flag, but not to read the column.
  kLongitudeHint,
  kPosition,
  kOtherPlace,  // Not the stop itself, like a pickup or the depot.
  kLoad,
  kPrize,
  kRequired,
  kZone,
  kVehicle,
  kIdentifier,
  kName,
  kNotes,
  kUnrelated,  // Of numbers that play no part, like a price or a house number.
};

// The words of a heading. "TimeWindowStart", "time_window_start" and "Time window (start)" have the
// same three.
class HeadingWords {
 public:
  explicit HeadingWords(std::string_view heading);

  bool Has(Topic topic) const { return Find(topic) < words_.size(); }
  bool HasAny(std::initializer_list<Topic> topics) const;
  // The index of the first word on the topic, or one past the last.
  size_t Find(Topic topic) const;
  // Whether it has a word on the first topic, and all others are on these topics or are fillers.
  bool Says(std::initializer_list<Topic> topics) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace zoneroute
