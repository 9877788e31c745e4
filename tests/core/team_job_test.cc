#include "core/planner/fleet/team_job.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"

#include "tests/core/team_problems.h"

namespace zoneroute {
namespace {

FleetOrders OrdersOf(const FleetSchedule& schedule) {
  FleetOrders orders;
  for (const VehicleSchedule& own : schedule.vehicles) {
    StopOrder& order = orders.emplace_back();
    for (const Visit& visit : own.schedule.visits) order.push_back(visit.stop);
  }
  return orders;
}

TEST(TeamJob, FindsTheMostPrizeOfSmallProblemsAndGivesOnlyTrueReasons) {
  int obstacles = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int stops = random.Between(0, 6);
    const Problem problem = RandomTeam(stops, random.Between(1, 2), Vehicles::kDifferent, random);
    const TeamPlan plan = RunToEnd(TeamJob(problem, {})).value();
    double best = 0;
    ForEachFeasiblePlan(problem, [&](const FleetOrders& feasible, const Merit& merit) {
      best = std::max(best, std::get<0>(merit));
      for (const StopOrder& order : feasible) {
        for (const StopIndex stop : order) ASSERT_EQ(plan.obstacles[stop], Obstacle::kNone);
      }
    });
    EXPECT_EQ(plan.schedule.prize, best);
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
