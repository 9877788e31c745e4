#include "core/search/fleet/ruin.h"

#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace zoneroute {
namespace {

// Shares of all steps.
constexpr double kCrossShare = 0.25;
constexpr double kForceShare = 0.4;
constexpr double kWayShare = 0.2;          // Of those around a stop that needs a way.
constexpr double kCrossNearbyShare = 0.8;  // Of those that cross.
constexpr double kIdleShare = 0.5;         // Of those that force, and draw an idle vehicle,
constexpr double kStrayShare = 0.03;       // or a busy one.

constexpr int kMostStrings = 3;
constexpr int kLongestString = 8;
constexpr int kMostForced = 5;

// Calls `visit` for `seed` and then the stops near it, until it returns true.
template <typename Visitor>
void AnyStopNear(Node seed, FleetWorkspace& workspace, Visitor visit) {
  if (visit(seed)) return;
  for (const auto& [node, arc] : workspace.neighbours.Of(seed)) {
    if (node < workspace.instance.stop_count() && visit(node)) return;
  }
}

// The first vehicle goes on with the second's stops after its cut, and the other way round.
void SwapTails(PlanState& plan, VehicleIndex first, int first_cut, VehicleIndex second,
               int second_cut) {
  const auto take_tail = [&](VehicleIndex vehicle, int cut) {
    std::vector<Node> taken =
        plan.tour(vehicle).CopyStops(cut, plan.tour(vehicle).stop_count() - cut);
    plan.Splice(vehicle, cut, Size(taken), {});
    return taken;
  };
  const std::vector<Node> first_tail = take_tail(first, first_cut);
  plan.Splice(first, first_cut, 0, take_tail(second, second_cut));
  plan.Splice(second, second_cut, 0, first_tail);
}

// Mostly where two tours come close, and otherwise anywhere.
void CrossTours(PlanState& plan, Node seed, FleetWorkspace& workspace) {
  Random& random = workspace.random;
  if (!random.Chance(kCrossNearbyShare)) {
    const VehicleIndex first{random.Below(plan.vehicle_count())};
    const VehicleIndex second{random.Other(first, plan.vehicle_count())};
    const int first_cut = random.Below(plan.tour(first).cut_count());
    SwapTails(plan, first, first_cut, second, random.Below(plan.tour(second).cut_count()));
    return;
  }
  VehicleIndex first = PlanState::kNobody;
  int first_cut = 0;
  AnyStopNear(seed, workspace, [&](Node stop) {
    const VehicleIndex vehicle = plan.vehicle_of(stop);
    if (vehicle == PlanState::kNobody || vehicle == first) return false;
    const int position = plan.tour(vehicle).position(stop);
    if (first == PlanState::kNobody) {
      first = vehicle;
      first_cut = position;
      return false;
    }
    SwapTails(plan, first, first_cut, vehicle, position - 1);
    return true;
  });
}

void RemoveStringAround(PlanState& plan, VehicleIndex vehicle, int position, Random& random) {
  const int stops = plan.tour(vehicle).stop_count();
  const int count = random.Between(1, std::min(kLongestString, stops));
  const int cut = std::clamp(position - 1 - random.Below(count), 0, stops - count);
  plan.Splice(vehicle, cut, count, {});
}

void RemoveStrings(PlanState& plan, Node seed, FleetWorkspace& workspace) {
  Random& random = workspace.random;
  const int wanted = random.Between(1, std::min(kMostStrings, plan.vehicle_count()));
  absl::InlinedVector<VehicleIndex, kMostStrings> ruined;
  AnyStopNear(seed, workspace, [&](Node stop) {
    const VehicleIndex vehicle = plan.vehicle_of(stop);
    if (vehicle == PlanState::kNobody || std::ranges::count(ruined, vehicle) > 0) return false;
    RemoveStringAround(plan, vehicle, plan.tour(vehicle).position(stop), random);
    ruined.push_back(vehicle);
    return Size(ruined) == wanted;
  });
  if (!ruined.empty()) return;
  // No tour comes near, so any one must make room.
  const VehicleIndex vehicle{random.Below(plan.vehicle_count())};
  plan.Touch(vehicle);
  if (const int stops = plan.tour(vehicle).stop_count(); stops > 0) {
    RemoveStringAround(plan, vehicle, random.Between(1, stops), random);
  }
}

// Into one of `vehicles`, where it adds and overruns least.
void ForceIn(PlanState& plan, Node stop, std::span<const VehicleIndex> vehicles,
             FleetWorkspace& workspace) {
  Ticks least = kEndless;
  VehicleIndex best_vehicle{};
  int best_cut = 0;
  for (const VehicleIndex vehicle : vehicles) {
    const Tour& tour = plan.tour(vehicle);
    workspace.work += tour.cut_count();
    for (int cut = 0; cut < tour.cut_count(); ++cut) {
      const Ticks added = AddedBy(tour, stop, cut);
      if (added >= least) continue;
      const Ticks cost = added + OverrunWith(tour, stop, cut);
      if (cost >= least) continue;
      least = cost;
      best_vehicle = vehicle;
      best_cut = cut;
    }
  }
  plan.Splice(best_vehicle, best_cut, 0, {&stop, 1});
}

// Of the vehicles like `model`: an idle one, or else any.
VehicleIndex PickVehicleLike(const PlanState& plan, VehicleIndex model, Random& random) {
  std::vector<VehicleIndex> alike = plan.vehicles();
  std::erase_if(alike, [&](VehicleIndex vehicle) {
    return plan.tour(vehicle).vehicle() != plan.tour(model).vehicle();
  });
  const auto idle = std::ranges::find(
      alike, 0, [&](VehicleIndex vehicle) { return plan.tour(vehicle).stop_count(); });
  return idle != alike.end() ? *idle : alike[random.Below(Size(alike))];
}

}  // namespace

void Ruin(PlanState& plan, FleetWorkspace& workspace) {
  Random& random = workspace.random;
  const Node seed = workspace.servable[random.Below(Size(workspace.servable))];
  const Servability& verdict = workspace.servability[seed];
  if (!verdict.way.empty() && !plan.serves(seed) && random.Chance(kWayShare)) {
    plan.Assign(PickVehicleLike(plan, verdict.vehicle, random),
                std::vector<Node>(verdict.way.begin(), verdict.way.end()));
    return;
  }

  if (plan.vehicle_count() > 1 && random.Chance(kCrossShare)) CrossTours(plan, seed, workspace);
  RemoveStrings(plan, seed, workspace);
  if (!random.Chance(kForceShare)) return;
  // Mostly into the tours that have room now. But an idle vehicle may need two stops at once to
  // gain.
  const VehicleIndex stranger{random.Below(plan.vehicle_count())};
  const bool stray =
      random.Chance(plan.tour(stranger).stop_count() == 0 ? kIdleShare : kStrayShare);
  const std::span<const VehicleIndex> vehicles = stray ? std::span(&stranger, 1) : plan.touched();
  int wanted = random.Between(1, kMostForced);
  AnyStopNear(seed, workspace, [&](Node stop) {
    if (plan.serves(stop)) return false;
    ForceIn(plan, stop, vehicles, workspace);
    return --wanted == 0;
  });
}

}  // namespace zoneroute
