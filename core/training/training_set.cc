#include "core/training/training_set.h"

#include <algorithm>
#include <utility>

#include "core/training/remainder.h"

namespace zoneroute {
namespace {

constexpr int kRemaindersPerRoute = 3;

bool Teaches(const RouteProblem& problem) {
  const int zones = CountFreeZones(problem);
  return zones >= 2 && zones <= kMaxPolicyZones;
}

Demonstration Demonstrate(const DrivenRoute& route) {
  ZoneGraph graph = BuildZoneGraph(route.problem);
  NodeOrder order = graph.ToNodes(FreeZoneOrderOf(route.problem, route.order));
  return {std::move(graph), std::move(order)};
}

}  // namespace

void TrainingSet::Add(DrivenRoute route) {
  if (!Teaches(route.problem)) {
    ++skipped_;
    return;
  }
  ZonedRoute zoned{.day = route.day, .weight = route.weight, .whole = Demonstrate(route)};
  if (route.day >= first_held_back_day_) {
    held_back_.push_back(std::move(zoned));
    held_back_in_full_.push_back(std::move(route));
    return;
  }
  for (int count = 0; count < kRemaindersPerRoute; ++count) {
    const bool from_depot = random_.Chance(0.05);
    const int served = from_depot ? 0 : random_.Between(1, std::max(1, Size(route.order) * 4 / 5));
    const DrivenRoute remainder = RemainderOf(
        route, served,
        {.lock_last_stop = random_.Chance(0.4), .open_end = from_depot || random_.Chance(0.2)});
    if (Teaches(remainder.problem)) zoned.remainders.push_back(Demonstrate(remainder));
  }
  training_.push_back(std::move(zoned));
}

}  // namespace zoneroute
