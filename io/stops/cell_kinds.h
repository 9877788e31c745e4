#pragma once

#include <cstdint>
#include <string>

#include "io/table/table.h"

namespace zoneroute {

enum class CellKind : uint8_t {
  kBlank,
  kText,
  kNumber,       // Perhaps with a unit that is not of time.
  kDegrees,      // A number that could be a coordinate, to 2 or more decimals.
  kPosition,     // Two coordinates.
  kDate,         // With no time, or with midnight.
  kNotes,        // Text, of which a little speaks of time.
  kNumberRange,  // Such as 9-17 or "od 8 do 9", which may be hours or house numbers.
  // The rest speak of time.
  kTimeInText,  // Such as "Mo-Fr 8:00-18:00".
  kTimestamp,
  kDuration,
  kTimeOfDay,
  kTimeRange,
};

// What a column holds, judged by its cells alone.
struct Contents {
  CellKind kind = CellKind::kBlank;
  std::string example;
};

// The most common kind. Kinds that speak of time win with a third of the values, since "anytime"
// may be spelled in many ways beside them.
Contents ContentsOf(const Table::Sample& sample);

}  // namespace zoneroute
