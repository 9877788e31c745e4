#include "core/search/fleet/repair.h"

#include <algorithm>

#include "core/search/moves/reversal.h"
#include "core/search/moves/segment_exchange.h"

namespace zoneroute {
namespace {

constexpr float kEjectionNoise = 0.5;
constexpr float kNoAppeal = 1e-15;  // Stands for 0 in a divisor.

// The position of the stop that an infeasible tour can best do without.
int PickVictim(const Tour& tour, std::span<const float> appeal, FleetWorkspace& workspace) {
  const bool on_time = IsOnTime(tour);
  const auto [first, last] = on_time ? std::pair(1, tour.stop_count()) : Culprits(tour);
  const std::span<const float> noise = workspace.Noise(tour.stop_count());
  int victim = last;
  float most = 0;
  for (int position = first; position <= last; ++position) {
    const Node stop = tour.at(position);
    const int64_t freed =
        on_time ? workspace.instance.site(stop).load : CountOf(SavedWithout(tour, position));
    const float score = static_cast<float>(freed) * (1 - kEjectionNoise * noise[position - 1]) /
                        (appeal[stop] + kNoAppeal);
    if (score > most) {
      most = score;
      victim = position;
    }
  }
  return victim;
}

// The vehicle to whose working time `stop` seems to add least.
VehicleIndex NearestVehicle(PlanState& plan, Node stop, VehicleIndex likely,
                            const Detours& detours) {
  const auto estimate = [&](VehicleIndex vehicle) {
    return detours.EstimateAdded(plan.tour(vehicle), plan.assignment(vehicle).detours, stop);
  };
  VehicleIndex nearest = likely;
  float least = estimate(likely);
  for (const VehicleIndex vehicle : plan.vehicles()) {
    const float added = estimate(vehicle);
    if (added < least &&
        detours.SeemsToFit(plan.tour(vehicle), plan.assignment(vehicle).detours, stop)) {
      nearest = vehicle;
      least = added;
    }
  }
  return nearest;
}

}  // namespace

bool Shorten(PlanState& plan, VehicleIndex vehicle, FleetWorkspace& workspace) {
  PlanState::Assignment& assignment = plan.assignment(vehicle);
  Tour& tour = assignment.tour;
  for (const Node node : assignment.fresh) {
    if (tour.position(node) >= 0) workspace.active.Add(node);
  }
  assignment.fresh.clear();
  bool gained = false;
  while (!workspace.active.empty()) {
    const Node node = workspace.active.Take();
    if (node == tour.vehicle().end) continue;
    gained |= Try<Reversal<FleetPricing, FleetWorkspace>>(tour, node, workspace) ||
              Try<SegmentExchange<FleetPricing, FleetWorkspace>>(tour, node, workspace);
  }
  if (gained) {
    assignment.detours.clear();
    plan.Touch(vehicle);
  }
  return gained;
}

void Trim(PlanState& plan, VehicleIndex vehicle, std::span<const float> appeal,
          FleetWorkspace& workspace) {
  const Tour& tour = plan.tour(vehicle);
  for (int position = tour.stop_count(); position > 0; --position) {
    if (appeal[tour.at(position)] == 0 && SavedWithout(tour, position) >= kNoTime) {
      plan.Remove(tour.at(position));
    }
  }
  while (!IsFeasible(tour)) {
    plan.Remove(tour.at(PickVictim(tour, appeal, workspace)));
    workspace.CountChange(tour);
  }
}

bool Refill(PlanState& plan, const InsertionWeights& weighting, FleetWorkspace& workspace) {
  const Detours& detours = workspace.detours;
  std::vector<float>& weights = workspace.weights;
  const std::span<const float> noise = workspace.Noise(workspace.instance.stop_count());
  for (Node stop = 0; stop < Size(noise); ++stop) {
    const float open = !plan.serves(stop) ? 1 : 0;
    weights[stop] = open * weighting.appeal[stop] * (1 - weighting.noise * noise[stop]);
  }
  const float damping = 1 + detours.InCoarseUnits(weighting.damping);
  std::vector<Detours::Pick>& picks = workspace.picks;
  const auto pick_for = [&](VehicleIndex vehicle) {
    picks[vehicle] =
        detours.Best(plan.tour(vehicle), plan.assignment(vehicle).detours, weights, damping);
    workspace.CountPasses(4);
  };
  for (const VehicleIndex vehicle : plan.vehicles()) {
    PlanState::Assignment& assignment = plan.assignment(vehicle);
    if (assignment.detours.empty()) {
      detours.Measure(assignment.tour, assignment.detours);
      workspace.CountPasses(assignment.tour.cut_count());
    }
    pick_for(vehicle);
  }

  bool inserted = false;
  while (true) {
    const auto best = std::ranges::max_element(picks, {}, &Detours::Pick::score);
    if (best->score == 0) return inserted;
    const Node stop = best->stop;
    // A pick goes stale when another vehicle takes its stop. The next one can only score less.
    const auto suitor = static_cast<VehicleIndex>(best - picks.begin());
    if (weights[stop] == 0) {
      pick_for(suitor);
      continue;
    }
    const VehicleIndex vehicle = NearestVehicle(plan, stop, suitor, detours);
    PlanState::Assignment& assignment = plan.assignment(vehicle);
    if (const auto cut = detours.CheapestCut(assignment.tour, stop, assignment.detours)) {
      plan.Insert(vehicle, *cut, stop);
      detours.NoteInsertion(assignment.tour, *cut + 1, assignment.detours);
      weights[stop] = 0;
      inserted = true;
    }
    workspace.CountChange(assignment.tour);
    pick_for(vehicle);
  }
}

void Settle(PlanState& plan, FleetWorkspace& workspace) {
  do {
    for (const VehicleIndex vehicle : plan.vehicles()) {
      Shorten(plan, vehicle, workspace);
      Trim(plan, vehicle, workspace.appeal, workspace);
      plan.assignment(vehicle).detours.clear();
    }
  } while (Refill(plan, {workspace.appeal}, workspace));
}

}  // namespace zoneroute
