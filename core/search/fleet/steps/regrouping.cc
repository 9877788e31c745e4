#include "core/search/fleet/steps/regrouping.h"

#include <algorithm>
#include <optional>

namespace zoneroute {
namespace {

// Each is a share of the steps that no earlier one has taken.
constexpr double kHandOverShare = 0.12;
constexpr double kSplitShare = 0.06;
constexpr double kCrossShare = 0.57;
constexpr double kShiftShare = 0.1;

// Two tours are not crossed if that adds more than so many usual drives.
constexpr double kMostAddedByCrossing = 5;
constexpr int kMostHosts = 20;
constexpr int kLongestShifted = 20;
constexpr double kBackwardsShare = 0.2;

}  // namespace

void Regrouper::Regroup(Node seed) {
  if (workspace_.kinds.count() > 1 && random_.Chance(kHandOverShare)) {
    HandOverTour(plan_.vehicle_of(seed));
  } else if (workspace_.MayUseAnotherVehicle() && random_.Chance(kSplitShare)) {
    SplitTour(seed);
  } else if (random_.Chance(kCrossShare)) {
    CrossTours(seed);
  } else if (random_.Chance(kShiftShare)) {
    ShiftString(seed);
  }
}

// Swaps whole tours with a vehicle of another kind, which may be idle.
void Regrouper::HandOverTour(VehicleIndex vehicle) {
  const VehicleKinds& kinds = workspace_.kinds;
  const std::vector<VehicleIndex>& others =
      kinds.members(random_.Other(kinds.kind_of(vehicle), kinds.count()));
  plan_.SwapTails(plan_.StartOf(vehicle), plan_.StartOf(others[random_.Below(Size(others))]));
}

// Gives the stops after `seed` to an idle vehicle.
void Regrouper::SplitTour(Node seed) {
  const VehicleIndex idle = workspace_.kinds.Idle(random_.Below(workspace_.kinds.count()), plan_);
  if (idle != PlanState::kNobody) plan_.SwapTails(seed, plan_.StartOf(idle));
}

// The 2-opt* move of Potvin and Rousseau (1995): swaps the tails of two tours. It takes the best of
// a random number of the nearest crossings that seem to keep the windows.
void Regrouper::CrossTours(Node seed) {
  const LegTable& legs = workspace_.instance.legs();
  const bool timed = plan_.timing() != PlanState::Timing::kNone;
  const PlanState::Link& ours = plan_.link(seed);
  const Nearness::List after = workspace_.nearness.After(seed);
  const int count = std::min(Size(after), random_.Between(1, 4 * Nearness::kListed / 3));
  Ticks least{static_cast<int64_t>(kMostAddedByCrossing * workspace_.nearness.usual_drive())};
  std::optional<Slot> best;
  for (const auto& [head, leg] : after.first(count)) {
    const Slot other = plan_.Previous(head);
    const PlanState::Link& theirs = plan_.link(other);
    if (theirs.vehicle == PlanState::kNobody || theirs.vehicle == ours.vehicle) continue;
    const Ticks back = legs.Between(theirs.column, ours.next_column);
    if (timed && (ours.start + leg > theirs.due || theirs.start + back > ours.due)) continue;
    if (const Ticks added = leg + back - ours.leg - theirs.leg; added < least) {
      least = added;
      best = other;
    }
  }
  if (best) plan_.SwapTails(seed, *best);
}

// Moves a string that starts at `seed` behind a near stop, its host. The string ends at the longest
// leg within reach, so that it is likely to be a whole street or building.
void Regrouper::ShiftString(Node seed) {
  const Nearness::List before = workspace_.nearness.Before(seed);
  if (before.empty()) return;
  const Node host = before[random_.Below(std::min(Size(before), kMostHosts))].node;
  if (!plan_.serves(host) || plan_.Next(host) == seed) return;
  const int reach = random_.Between(2, kLongestShifted);
  string_.clear();
  for (Slot stop = seed; Size(string_) < reach && plan_.IsStop(stop) && stop != host;
       stop = plan_.Next(stop)) {
    string_.push_back(stop);
  }
  const auto last = std::ranges::max_element(string_.rbegin(), string_.rend(), {},
                                             [&](Node stop) { return plan_.link(stop).leg; });
  string_.erase(last.base(), string_.end());
  if (random_.Chance(kBackwardsShare)) std::ranges::reverse(string_);
  plan_.Splice(plan_.Previous(seed), Size(string_), {});
  plan_.Splice(host, 0, string_);
}

}  // namespace zoneroute
