#pragma once

#include <compare>
#include <cstdint>
#include <tuple>
#include <vector>

#include "core/search/path/instance.h"

namespace zoneroute {

// What a fleet's plan, or a part of one, achieves, by the API's rules. The greater is the better.
struct PlanValue {
  friend bool operator==(const PlanValue&, const PlanValue&) = default;
  friend auto operator<=>(const PlanValue& a, const PlanValue& b) {
    return std::tie(a.worth, b.vehicles, b.peaks, b.working, b.busy) <=>
           std::tie(b.worth, a.vehicles, a.peaks, a.working, a.busy);
  }

  int64_t required_count() const { return worth / kRequiredWorth; }

  int64_t worth = 0;  // Required stops first, then prizes.
  int vehicles = 0;   // Those that are used, if the goal counts them.
  // For even work, how full each day is, the fullest first. For the earliest finish, the last end.
  std::vector<double> peaks;
  Ticks working{};  // `busy`, plus surcharges, and the waiting if that counts.
  Ticks busy{};     // Driving and serving.
};

struct FleetSolution {
  FleetOrders orders;
  PlanValue value;
};

}  // namespace zoneroute
