#pragma once

#include <cstdint>
#include <utility>

#include "core/model/zoning.h"

namespace zoneroute {

// Waiting is *real* if removing it saves more than this. A zone order gives way to nothing less.
inline constexpr double kRealWaitingSeconds = 600;

// What a route owes to the zones.
struct ZoneRule {
  enum class Kind : uint8_t {
    kIgnore,
    kKeepWhole,  // Finish a zone before starting another, in any order.
    kFollow,     // Finish the zones in `order`, which lists every zone that has a free stop.
  };

  // How time is priced. The clock always runs as driven.
  enum class Time : uint8_t {
    kTravel,
    // Each leg counts partly by its way back. Drivers serve stops that lie close together in a row,
    // even against the quicker direction.
    kTravelBothWays,
    kWorking,  // Travel and waiting.
    // Likewise, and the zones give way: a step that breaks the rule only adds a toll to the time.
    // Nor do stops at one location belong together if real waiting lies between their windows.
    kWorkingWithTolls,
  };

  static ZoneRule Ignore() { return {Kind::kIgnore}; }
  static ZoneRule KeepWhole() { return {Kind::kKeepWhole}; }
  static ZoneRule Follow(ZoneOrder order, Time time = Time::kTravel) {
    return {Kind::kFollow, std::move(order), time};
  }

  friend bool operator==(const ZoneRule&, const ZoneRule&) = default;

  Kind kind = Kind::kIgnore;
  ZoneOrder order;
  Time time = Time::kTravel;
};

}  // namespace zoneroute
