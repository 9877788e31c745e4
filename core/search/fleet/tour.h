#pragma once

#include <compare>
#include <cstdint>
#include <tuple>
#include <utility>

#include "core/search/path/path.h"

namespace zoneroute {

// Prices a fleet's arcs by their legs. `instance` must be a fleet's, and outlive it.
class FleetPricing {
 public:
  using Arc = Ticks;
  // A search that rebuilds its paths all the time gains more from quick moves.
  static constexpr bool kIsThorough = false;
  static bool gains_from_chains() { return false; }
  static bool SameLocation(Node /*a*/, Node /*b*/) { return false; }

  explicit FleetPricing(const Instance& instance)
      : instance_(instance), counts_waiting_(instance.counts_waiting()) {}

  const Instance& instance() const { return instance_; }
  Ticks Price(Node from, Node to) const { return instance_.TabledLeg(from, to); }
  bool is_timed() const { return instance_.has_openings() || instance_.has_deadlines(); }
  bool counts_waiting() const { return counts_waiting_; }

 private:
  const Instance& instance_;
  bool counts_waiting_;
};

// One vehicle's path in a fleet's plan. Its arcs add up to its time spent driving and serving.
using Tour = Path<FleetPricing>;

// What a plan, or a part of one, achieves. The greater is the better.
struct PlanValue {
  friend bool operator==(const PlanValue&, const PlanValue&) = default;
  friend auto operator<=>(const PlanValue& a, const PlanValue& b) {
    return std::tie(a.worth, b.working, b.busy) <=> std::tie(b.worth, a.working, a.busy);
  }
  friend PlanValue operator+(const PlanValue& a, const PlanValue& b) {
    return {a.worth + b.worth, a.working + b.working, a.busy + b.busy};
  }

  int64_t required_count() const { return worth / kRequiredWorth; }

  int64_t worth = 0;  // Required stops first, then prizes.
  Ticks working{};    // `busy`, plus the waiting if that counts.
  Ticks busy{};       // Driving and serving.
};

struct FleetSolution {
  FleetOrders orders;
  PlanValue value;
};

inline PlanValue ValueOf(const Tour& tour) {
  return {tour.worth(), tour.cost().working, tour.arc_sum()};
}

// The time and the capacity that are left. Waiting counts as left.
inline Ticks SpareTime(const Tour& tour) { return tour.vehicle().most_busy() - tour.arc_sum(); }
inline int64_t SpareLoad(const Tour& tour) { return tour.vehicle().capacity - tour.load(); }

inline bool IsOnTime(const Tour& tour) { return SpareTime(tour) >= kNoTime && !tour.is_late(); }
inline bool IsFeasible(const Tour& tour) { return IsOnTime(tour) && SpareLoad(tour) >= 0; }

// The driving and serving that `stop` would add at `cut`, and that taking out `position` would
// save.
inline Ticks AddedBy(const Tour& tour, Node stop, int cut) {
  return tour.Price(tour.at(cut), stop) + tour.Price(stop, tour.at(cut + 1)) - tour.ArcAt(cut);
}
inline Ticks SavedWithout(const Tour& tour, int position) {
  return tour.ArcAt(position - 1) + tour.ArcAt(position) -
         tour.Price(tour.at(position - 1), tour.at(position + 1));
}

// About how far windows and the end would be missed with `stop` at `cut`. O(1).
Ticks OverrunWith(const Tour& tour, Node stop, int cut);

// The positions, first and last, of the stops whose removal could help a tour to be on time.
std::pair<int, int> Culprits(const Tour& tour);

}  // namespace zoneroute
