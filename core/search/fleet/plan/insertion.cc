#include "core/search/fleet/plan/insertion.h"

#include <algorithm>

namespace zoneroute {

template <bool kTimed, bool kPlain, typename Scan>
void GapFinder::TryAs(Scan scan) {
  static_assert(kMaxStops + 2 * kMaxVehicles <= 1 << kSlotBits);
  const PlanState& plan = plan_;
  const Window<Ticks> window = plan.instance().site(stop_).window;
  const int64_t load = plan.instance().site(stop_).load;
  const int64_t floor = floor_;
  Height best = best_;
  scan([&](Slot gap, const PlanState::Link& link, Ticks leg_in, Ticks leg_out) {
    const PlanState::Tour& tour = plan.tour(link.vehicle);
    const Ticks added = leg_in + leg_out - link.leg;
    // NOLINTBEGIN(misc-const-correctness): only some instances of the template change these.
    // Each limit has a margin that is negative if it is broken, and so is their bitwise union.
    int64_t margins = (tour.spare_load - load) | CountOf(tour.spare_time - added);
    if constexpr (kTimed) {
      const Ticks start = Advance({link.start}, leg_in, window).now;
      margins |= CountOf(window.tolerated - start) | CountOf(link.due - leg_out - start);
    }
    int64_t cost = CountOf(added);
    // NOLINTEND(misc-const-correctness)
    if constexpr (!kPlain) {
      const double at_least = objective_.LeastCostOf(added, tour.end);
      if (margins < 0 || at_least > CostOf(best) + 1) return best;
      const VehicleIndex vehicle{link.vehicle};
      const Progress<Ticks> end = plan.EndWith(gap, stop_, leg_in, leg_out);
      margins = -CountOf(plan.instance().vehicle(vehicle).shift.LatenessAt(end.now - end.delay()));
      cost = static_cast<int64_t>(
          std::clamp(objective_.CostOf(vehicle, end) - objective_.CostOf(vehicle, tour), -kMostCost,
                     kMostCost));
    }
    const Height height = (static_cast<Height>(cost) << kSlotBits) + gap - floor;
    return best = std::min(best, height | static_cast<Height>(margins >> 63));
  });
  best_ = best;
}

template <typename Scan>
void GapFinder::Try(Scan scan) {
  const bool plain = objective_.is_plain() && plan_.timing() != PlanState::Timing::kFull;
  if (plan_.timing() == PlanState::Timing::kNone) {
    plain ? TryAs<false, true>(scan) : TryAs<false, false>(scan);
  } else {
    plain ? TryAs<true, true>(scan) : TryAs<true, false>(scan);
  }
}

int GapFinder::TryBeside(const Nearness& nearness, double budget) {
  constexpr int kBlock = Nearness::kBlock;
  // A gap whose ends are both some way off seldom adds less than this share of that way.
  constexpr double kLeastShare = 0.8;
  const Nearness::List before = nearness.Before(stop_);
  const Nearness::List after = nearness.After(stop_);
  const double service = objective_.least_price() * Roughly(plan_.instance().site(stop_).service);
  int tried = 0;
  Try([&](auto consider) {
    Height best = best_;
    for (; tried < std::max(Size(before), Size(after)); tried += kBlock) {
      if (tried > 0 &&
          std::min(budget, CostOf(best)) - service < kLeastShare * nearness.Radius(stop_, tried)) {
        return;
      }
      for (int place = tried; place < std::min(tried + kBlock, Size(before)); ++place) {
        const auto [tail, leg] = before[place];
        const PlanState::Link& link = plan_.link(tail);
        best = consider(tail, link, leg, legs_from_[link.next_column]);
      }
      for (int place = tried; place < std::min(tried + kBlock, Size(after)); ++place) {
        const auto [head, leg] = after[place];
        const Slot gap = plan_.Previous(head);
        const PlanState::Link& link = plan_.link(gap);
        best = consider(gap, link, legs_to_[link.column], leg);
      }
    }
  });
  return 2 * tried;
}

void GapFinder::TryGaps(std::span<const Slot> gaps) {
  Try([&](auto consider) {
    for (const Slot gap : gaps) {
      const PlanState::Link& link = plan_.link(gap);
      consider(gap, link, legs_to_[link.column], legs_from_[link.next_column]);
    }
  });
}

int GapFinder::TryTour(VehicleIndex vehicle) {
  const PlanState::Tour& tour = plan_.tour(vehicle);
  if (tour.spare_load < plan_.instance().site(stop_).load) return 0;
  Try([&](auto consider) {
    Slot gap = plan_.StartOf(vehicle);
    for (int left = tour.stop_count; left >= 0; --left) {
      const PlanState::Link& link = plan_.link(gap);
      consider(gap, link, legs_to_[link.column], legs_from_[link.next_column]);
      gap = link.next;
    }
  });
  return tour.stop_count + 1;
}

}  // namespace zoneroute
