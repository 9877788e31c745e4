#pragma once

#include <cstdint>
#include <utility>

#include "core/model/zoning.h"

namespace zoneroute {

// What a route owes to the zones.
struct ZoneRule {
  enum class Kind : uint8_t {
    kIgnore,
    kKeepWhole,  // Finish a zone before starting another, in any order.
    kFollow,     // Finish the zones in `order`, which lists every zone that has a free stop.
  };

  static ZoneRule Ignore() { return {Kind::kIgnore}; }
  static ZoneRule KeepWhole() { return {Kind::kKeepWhole}; }
  static ZoneRule Follow(ZoneOrder order) { return {Kind::kFollow, std::move(order)}; }

  friend bool operator==(const ZoneRule&, const ZoneRule&) = default;

  Kind kind = Kind::kIgnore;
  ZoneOrder order;
};

}  // namespace zoneroute
