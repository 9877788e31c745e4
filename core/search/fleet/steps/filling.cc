#include "core/search/fleet/steps/filling.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/search/fleet/plan/insertion.h"
#include "core/search/fleet/steps/trimming.h"

namespace zoneroute {
namespace {

std::optional<Placement> PlaceAnywhere(Node stop, FleetWorkspace& workspace) {
  const PlanState& plan = workspace.plan;
  GapFinder finder(plan, workspace.objective, stop);
  for (const VehicleIndex vehicle : workspace.instance.vehicles()) {
    if (!plan.is_idle(vehicle)) workspace.work += 1 + finder.TryTour(vehicle);
  }
  if (finder.best() && workspace.objective.counts_vehicles()) return finder.best();
  for (int kind = 0; kind < workspace.kinds.count() && workspace.MayUseAnotherVehicle(); ++kind) {
    const VehicleIndex idle = workspace.kinds.Idle(kind, plan);
    if (idle != PlanState::kNobody) workspace.work += 1 + finder.TryTour(idle);
  }
  return finder.best();
}

}  // namespace

bool InsertInTurn(std::span<const Node> stops, FleetWorkspace& workspace) {
  bool inserted = false;
  for (const Node stop : stops) {
    if (workspace.plan.serves(stop)) continue;
    if (const std::optional<Placement> place = PlaceAnywhere(stop, workspace)) {
      workspace.plan.Insert(place->gap, stop);
      inserted = true;
    }
  }
  return inserted;
}

void Settle(FleetWorkspace& workspace, Shortener& shortener) {
  std::vector<Node> wanted = workspace.servable;
  std::erase_if(wanted, [&](Node stop) { return workspace.penalties[stop] == 0; });
  std::ranges::stable_sort(wanted, std::greater(),
                           [&](Node stop) { return workspace.penalties[stop]; });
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
