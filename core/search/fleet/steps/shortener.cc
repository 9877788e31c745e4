#include "core/search/fleet/steps/shortener.h"

#include <algorithm>
#include <functional>

#include "core/search/moves/reversal.h"
#include "core/search/moves/segment_exchange.h"

namespace zoneroute {
namespace {

// The near stops and the vehicles' ends, the soonest reached first.
std::vector<Neighbour<Ticks>> NeighboursOf(const FleetWorkspace& workspace, Node from) {
  const Nearness::List near = workspace.nearness.After(from);
  std::vector<Neighbour<Ticks>> list(near.begin(), near.end());
  for (const Node end : workspace.instance.ends())
    list.push_back({end, workspace.instance.TabledLeg(from, end)});
  std::ranges::stable_sort(list, {}, &Neighbour<Ticks>::arc);
  constexpr int kMost = 32;
  list.resize(std::min(Size(list), kMost));
  return list;
}

}  // namespace

Shortener::Shortener(FleetWorkspace& workspace)
    : workspace_(workspace),
      pricing_(workspace.instance),
      space_{{workspace.instance.node_count(), std::bind_front(NeighboursOf, std::cref(workspace))},
             ActiveNodes(workspace.instance.node_count()),
             workspace.work},
      tours_(workspace.kinds.count()) {}

bool Shortener::Shorten(VehicleIndex vehicle, Around around) {
  PlanState& plan = workspace_.plan;
  if (plan.tour(vehicle).stop_count < 2) return false;
  const Slot start = plan.StartOf(vehicle);
  stops_.clear();
  for (Slot slot = start; slot != plan.EndOf(vehicle); slot = plan.Next(slot)) {
    if (slot != start) stops_.push_back(slot);
    const bool is_new = plan.Next(slot) != plan.kept_link(slot).next || !plan.was_served(slot);
    if (is_new || around == Around::kEveryLeg) {
      space_.active.Add(slot == start ? workspace_.instance.vehicle(vehicle).start : slot);
    }
  }
  if (space_.active.empty()) return false;
  std::optional<Tour>& slot = tours_[workspace_.kinds.kind_of(vehicle)];
  Tour& tour = slot ? *slot : slot.emplace(pricing_, vehicle, std::span<const Node>());
  tour.Splice(0, tour.stop_count(), stops_);
  space_.CountChange(tour);

  bool gained = false;
  while (!space_.active.empty()) {
    const Node node = space_.active.Take();
    if (node == tour.vehicle().end) continue;
    gained |= Try<Reversal<FleetPricing, MoveSpace>>(tour, node, space_) ||
              Try<SegmentExchange<FleetPricing, MoveSpace>>(tour, node, space_);
  }
  if (!gained) return false;
  const auto peak = [&] { return workspace_.objective.PeakOf(vehicle, plan.tour(vehicle).end); };
  const double highest = plan.IsOnTime(vehicle) ? peak() : kInfinity;
  plan.Splice(start, Size(stops_), tour.stops());
  workspace_.CountChange(vehicle);
  // Less driving may mean more waiting, and an earlier end a longer day.
  if (peak() <= highest) return true;
  plan.Splice(start, Size(stops_), stops_);
  return false;
}

}  // namespace zoneroute
