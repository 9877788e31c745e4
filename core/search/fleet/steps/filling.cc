#include "core/search/fleet/steps/filling.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/search/fleet/plan/insertion.h"
#include "core/search/fleet/steps/trimming.h"

namespace zoneroute {
namespace {

// Without a whole table of legs, only so many stops in one pass are tried far from their
// neighbours.
constexpr int kMostWideTries = 100;

std::optional<Placement> PlaceAnywhere(Node stop, FleetWorkspace& workspace, int& wide_tries) {
  const PlanState& plan = workspace.plan;
  GapFinder finder(plan, workspace.objective, stop);
  const bool is_whole = workspace.instance.legs().is_whole();
  if (!is_whole) workspace.work += finder.TryBeside(workspace.nearness, kInfinity);
  if (is_whole || (!finder.best() && wide_tries++ < kMostWideTries)) {
    for (const VehicleIndex vehicle : workspace.instance.vehicles()) {
      if (!plan.is_idle(vehicle)) workspace.work += 1 + finder.TryTour(vehicle);
    }
  }
  if (finder.best() && workspace.objective.counts_vehicles()) return finder.best();
  for (int kind = 0; kind < workspace.kinds.count() && workspace.MayUseAnotherVehicle(); ++kind) {
    const VehicleIndex idle = workspace.kinds.Idle(kind, plan);
    if (idle != PlanState::kNobody) workspace.work += 1 + finder.TryTour(idle);
  }
  return finder.best();
}

// The most wanted first.
std::vector<Node> WantedStops(const FleetWorkspace& workspace) {
  std::vector<Node> wanted = workspace.servable;
  std::erase_if(wanted, [&](Node stop) { return workspace.penalties[stop] == 0; });
  std::ranges::stable_sort(wanted, std::greater(),
                           [&](Node stop) { return workspace.penalties[stop]; });
  return wanted;
}

}  // namespace

bool InsertInTurn(std::span<const Node> stops, FleetWorkspace& workspace) {
  bool inserted = false;
  int wide_tries = 0;
  for (const Node stop : stops) {
    if (workspace.plan.serves(stop)) continue;
    if (const std::optional<Placement> place = PlaceAnywhere(stop, workspace, wide_tries)) {
      workspace.plan.Insert(place->gap, stop);
      inserted = true;
    }
  }
  return inserted;
}

FleetOrders TopUp(const Instance& instance, std::span<const Servability> servability,
                  FleetOrders orders) {
  FleetWorkspace workspace(instance, servability, /*seed=*/1);
  workspace.plan.Load(orders);
  for (const Node stop : workspace.servable)
    workspace.penalties[stop] = static_cast<double>(instance.site(stop).worth);
  const std::vector<Node> wanted = WantedStops(workspace);
  while (InsertInTurn(wanted, workspace)) continue;
  for (const VehicleIndex vehicle : instance.vehicles())
    orders[vehicle] = workspace.plan.OrderOf(vehicle);
  return orders;
}

void Settle(FleetWorkspace& workspace, Shortener& shortener) {
  const std::vector<Node> wanted = WantedStops(workspace);
  std::vector<VehicleIndex> unsettled = workspace.instance.vehicles();
  do {
    for (const VehicleIndex vehicle : unsettled) {
      shortener.Shorten(vehicle, Shortener::Around::kEveryLeg);
      DropUnwanted(vehicle, workspace);
      Trim(vehicle, workspace);
    }
    workspace.plan.Commit();
    InsertInTurn(wanted, workspace);
    unsettled = workspace.plan.touched();
  } while (!unsettled.empty());
}

}  // namespace zoneroute
