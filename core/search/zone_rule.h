#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/model/second_stage.h"
#include "core/model/zoning.h"

namespace zoneroute {

// What a route owes to the zones.
struct ZoneRule {
  enum class Kind : uint8_t {
    kIgnore,
    kKeepWhole,  // Finish a zone before starting another, in any order.
    kFollow,     // Finish the zones in `order`, which lists every zone that has a free stop.
  };

  // How a leg between two stops is priced. The clock always runs as driven.
  enum class Legs : bool {
    kAsDriven,
    // Drivers serve stops that lie close together in a row, even against the quicker direction.
    kBothWays,
  };

  static ZoneRule Ignore() { return {Kind::kIgnore}; }
  static ZoneRule KeepWhole() { return {Kind::kKeepWhole}; }
  static ZoneRule Follow(ZoneOrder order, Legs legs = Legs::kAsDriven) {
    return {Kind::kFollow, std::move(order), legs};
  }

  friend bool operator==(const ZoneRule&, const ZoneRule&) = default;

  Kind kind = Kind::kIgnore;
  ZoneOrder order;
  Legs legs = Legs::kAsDriven;
  // With kFollow, takes the place of the search. ZoneByZone must suit the problem.
  std::optional<SecondStage> second_stage;
};

}  // namespace zoneroute
