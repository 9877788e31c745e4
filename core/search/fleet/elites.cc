#include "core/search/fleet/elites.h"

#include <algorithm>
#include <functional>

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

PlanState Elites::Breed(int among, Random& random) const {
  const int count = std::min(among, Size(ranked_));
  const int parent = random.Below(count);
  PlanState plan(pricing_, ranked_[parent].orders);
  if (count > 1 && instance_.vehicle_count() > 1 && random.Chance(kGraftShare)) {
    Graft(ranked_[random.Other(parent, count)].orders, plan, random);
  }
  return plan;
}

// Each tour replaces the one that it overlaps most, among those of vehicles like its own.
void Elites::Graft(const FleetOrders& donor, PlanState& plan, Random& random) const {
  std::vector<VehicleIndex> free = instance_.vehicles();
  std::vector<VehicleIndex> givers = free;
  random.Shuffle(givers);
  givers.resize(random.Between(1, instance_.vehicle_count() / 2));
  for (const VehicleIndex giver : givers) {
    const auto taker = std::ranges::max_element(free, {}, [&](VehicleIndex vehicle) {
      const auto is_its = [&](Node stop) { return plan.vehicle_of(stop) == vehicle; };
      return std::pair(instance_.vehicle(vehicle) == instance_.vehicle(giver),
                       std::ranges::count_if(donor[giver], is_its));
    });
    plan.Assign(*taker, std::vector<Node>(donor[giver].begin(), donor[giver].end()));
    free.erase(taker);
  }
}

}  // namespace zoneroute
