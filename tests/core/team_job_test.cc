#include "core/planner/team_job.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "gtest/gtest.h"

#include "tests/core/team_problems.h"

namespace zoneroute {
namespace {

// Calls `visit` with each feasible plan.
// NOLINTNEXTLINE(misc-no-recursion)
void ForEachPlan(const Problem& problem, FleetOrders& orders, int next_stop,
                 const std::function<void(const FleetOrders&, const Merit&)>& visit) {
  if (next_stop == problem.stop_count()) {
    if (const std::optional<Merit> merit = MeritOf(problem, orders)) visit(orders, *merit);
    return;
  }
  ForEachPlan(problem, orders, next_stop + 1, visit);
  for (StopOrder& order : orders) {
    for (int place = 0; place <= Size(order); ++place) {
      order.insert(order.begin() + place, StopIndex{next_stop});
      ForEachPlan(problem, orders, next_stop + 1, visit);
      order.erase(order.begin() + place);
    }
  }
}

FleetOrders OrdersOf(const FleetSchedule& schedule) {
  FleetOrders orders;
  for (const VehicleSchedule& own : schedule.vehicles) {
    StopOrder& order = orders.emplace_back();
    for (const Visit& visit : own.schedule.visits) order.push_back(visit.stop);
  }
  return orders;
}

TEST(TeamJob, FindsTheOptimumOfSmallProblemsAndGivesOnlyTrueReasons) {
  int obstacles = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int stops = random.Between(0, 6);
    const Problem problem = RandomTeam(stops, random.Between(1, 2), Vehicles::kDifferent, random);
    const TeamPlan plan = RunToEnd(TeamJob(problem, {})).value();
    Merit best;
    FleetOrders orders(problem.vehicle_count());
    ForEachPlan(problem, orders, 0, [&](const FleetOrders& feasible, const Merit& merit) {
      best = std::max(best, merit);
      for (const StopOrder& order : feasible) {
        for (const StopIndex stop : order) ASSERT_EQ(plan.obstacles[stop], Obstacle::kNone);
      }
    });
    EXPECT_EQ(MeritOf(problem, OrdersOf(plan.schedule)), best);
    obstacles += stops - static_cast<int>(std::ranges::count(plan.obstacles, Obstacle::kNone));
  }
  EXPECT_GT(obstacles, 200);
}

TEST(TeamJob, LeavesNoStopThatCouldBeInsertedEvenWithNoTime) {
  int skipped = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const int stops = random.Between(10, 40);
    const Problem problem = RandomTeam(stops, random.Between(1, 4), Vehicles::kDifferent, random);
    const Deadline deadline = seed % 10 == 0 ? Deadline() : Deadline(Clock::now(), 0);
    const FleetSchedule schedule =
        RunToEnd(TeamJob(problem, {.deadline = deadline})).value().schedule;
    for (const StopIndex stop : schedule.skipped) {
      if (problem.stop(stop).prize == 0) continue;
      ASSERT_FALSE(FitsSomewhere(problem, OrdersOf(schedule), stop)) << seed;
      ++skipped;
    }
  }
  EXPECT_GT(skipped, 1000);
}

}  // namespace
}  // namespace zoneroute
