#include "core/search/fleet/steps/refiller.h"

#include <algorithm>
#include <utility>

#include "core/search/fleet/plan/insertion.h"

namespace zoneroute {
namespace {

constexpr int kSpareNoise = 4096;

}  // namespace

Refiller::Refiller(FleetWorkspace& workspace)
    : workspace_(workspace),
      plan_(workspace.plan),
      detours_(plan_),
      noise_(workspace.instance.stop_count() + kSpareNoise),
      weights_(detours_.width()),
      picks_(workspace.instance.vehicle_count()) {
  std::ranges::generate(noise_, [&] { return static_cast<float>(workspace.random.Unit()); });
}

void Refiller::CountPasses(int passes) {
  const int stops_a_unit = plan_.timing() == PlanState::Timing::kNone ? 32 : 16;
  workspace_.work += passes * (4 + detours_.width() / stops_a_unit);
}

bool Refiller::IsOpen(VehicleIndex vehicle) const {
  return !plan_.is_idle(vehicle) || workspace_.MayUseAnotherVehicle();
}

// The vehicle to whose working time `stop` seems to add least. Where vehicles count, an idle one
// comes last.
VehicleIndex Refiller::NearestVehicle(Node stop, VehicleIndex likely) const {
  const auto estimate = [&](VehicleIndex vehicle) {
    return std::pair(workspace_.objective.counts_vehicles() && plan_.is_idle(vehicle),
                     detours_.EstimateAdded(vehicle, stop));
  };
  VehicleIndex nearest = likely;
  auto least = estimate(likely);
  for (const VehicleIndex vehicle : workspace_.instance.vehicles()) {
    const auto added = estimate(vehicle);
    if (added < least && IsOpen(vehicle) && detours_.SeemsToFit(vehicle, stop)) {
      nearest = vehicle;
      least = added;
    }
  }
  return nearest;
}

void Refiller::Refill(const InsertionWeights& weighting) {
  const float* const noise = &noise_[workspace_.random.Below(kSpareNoise)];
  for (Node stop = 0; stop < workspace_.instance.stop_count(); ++stop) {
    const float open = plan_.serves(stop) ? 0 : 1;
    weights_[stop] =
        open * static_cast<float>(workspace_.penalties[stop]) * (1 - weighting.noise * noise[stop]);
  }
  workspace_.work += workspace_.instance.stop_count() / 2;
  const float damping = 1 + detours_.InCoarseUnits(weighting.damping);
  const auto pick_for = [&](VehicleIndex vehicle) {
    picks_[vehicle] = IsOpen(vehicle) ? detours_.Best(vehicle, weights_, damping) : Detours::Pick();
    CountPasses(4);
  };
  for (const VehicleIndex vehicle : workspace_.instance.vehicles()) {
    CountPasses(detours_.Measure(vehicle));
    pick_for(vehicle);
  }

  while (true) {
    const auto best = std::ranges::max_element(picks_, {}, &Detours::Pick::score);
    if (best->score == 0) return;
    const Node stop = best->stop;
    // A pick goes stale when another vehicle takes its stop. The next one can only score less.
    const auto suitor = static_cast<VehicleIndex>(best - picks_.begin());
    if (weights_[stop] == 0 || !IsOpen(suitor)) {
      pick_for(suitor);
      continue;
    }
    const VehicleIndex vehicle = NearestVehicle(stop, suitor);
    GapFinder finder(plan_, workspace_.objective, stop);
    workspace_.work += finder.TryTour(vehicle) + Size(picks_);
    if (const std::optional<Placement> place = finder.best()) {
      plan_.Insert(place->gap, stop);
      detours_.NoteInsertion(stop);
      workspace_.CountChange(vehicle);
      weights_[stop] = 0;
    } else {
      detours_.RuleOut(vehicle, stop);
    }
    pick_for(vehicle);
  }
}

}  // namespace zoneroute
