#include "core/search/fleet/elites.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

namespace zoneroute {
namespace {

constexpr double kSharedArcsWhenAlike = 0.9;
constexpr double kGraftShare = 0.8;

constexpr Node kHome = -1;
constexpr Node kUnserved = -2;

// For each stop, what comes next.
std::vector<Node> Successors(const FleetOrders& orders, int stop_count) {
  std::vector<Node> next(stop_count, kUnserved);
  for (const StopOrder& order : orders) {
    for (int place = 0; place < Size(order); ++place) {
      next[order[place]] = place + 1 < Size(order) ? Node{order[place + 1]} : kHome;
    }
  }
  return next;
}

// An arc counts as shared in either direction.
bool AreAlike(const std::vector<Node>& ours, const std::vector<Node>& theirs) {
  int arcs = 0;
  int shared = 0;
  for (Node stop = 0; stop < Size(ours); ++stop) {
    const Node next = ours[stop];
    if (next == kUnserved) continue;
    ++arcs;
    if (theirs[stop] == next || (next != kHome && theirs[next] == stop)) ++shared;
  }
  return shared >= kSharedArcsWhenAlike * arcs;
}

// Up to half of the donor's tours: those that pass nearest to a random stop.
std::vector<VehicleIndex> PickGivers(const FleetOrders& donor, FleetWorkspace& workspace) {
  const Instance& instance = workspace.instance;
  const Node centre = workspace.servable[workspace.random.Below(Size(workspace.servable))];
  std::vector<std::pair<double, VehicleIndex>> ranked;
  for (const VehicleIndex vehicle : instance.vehicles()) {
    double sum = 0;
    for (const Node stop : donor[vehicle]) sum += Roughly(instance.TabledLeg(centre, stop));
    if (!donor[vehicle].empty()) ranked.emplace_back(sum / Size(donor[vehicle]), vehicle);
  }
  if (Size(ranked) < 2) return {};
  std::ranges::sort(ranked);
  std::vector<VehicleIndex> givers(workspace.random.Between(1, Size(ranked) / 2));
  for (int place = 0; place < Size(givers); ++place) givers[place] = ranked[place].second;
  return givers;
}

// Each tour replaces the one that it overlaps most, among those of vehicles like its own. This is
// close to the selective route exchange of Nagata and Kobayashi (2010).
void Graft(const FleetOrders& donor, FleetWorkspace& workspace) {
  PlanState& plan = workspace.plan;
  std::vector<VehicleIndex> free = workspace.instance.vehicles();
  for (const VehicleIndex giver : PickGivers(donor, workspace)) {
    const auto taker = std::ranges::max_element(free, {}, [&](VehicleIndex vehicle) {
      const auto is_its = [&](Node stop) { return plan.vehicle_of(stop) == vehicle; };
      return std::tuple(workspace.kinds.kind_of(vehicle) == workspace.kinds.kind_of(giver),
                        std::ranges::count_if(donor[giver], is_its),
                        -plan.tour(vehicle).stop_count);
    });
    plan.Assign(*taker, donor[giver]);
    free.erase(taker);
  }
}

}  // namespace

void Elites::Offer(const FleetSolution& solution) {
  const std::vector<Node> ours = Successors(solution.orders, instance_.stop_count());
  const auto is_alike = [&](const FleetSolution& other) {
    return AreAlike(ours, Successors(other.orders, instance_.stop_count()));
  };
  const auto worse =
      std::ranges::upper_bound(ranked_, solution.value, std::greater(), &FleetSolution::value);
  if (std::any_of(ranked_.begin(), worse, is_alike)) return;
  const auto added = ranked_.insert(worse, solution);
  ranked_.erase(std::remove_if(added + 1, ranked_.end(), is_alike), ranked_.end());
}

void Elites::Breed(int among, FleetWorkspace& workspace) const {
  Random& random = workspace.random;
  const int count = std::min(among, Size(ranked_));
  const int parent = random.Below(count);
  workspace.plan.Load(ranked_[parent].orders);
  if (count > 1 && random.Chance(kGraftShare))
    Graft(ranked_[random.Other(parent, count)].orders, workspace);
}

}  // namespace zoneroute
