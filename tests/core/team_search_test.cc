#include <algorithm>
#include <functional>
#include <vector>

#include "gtest/gtest.h"

#include "core/planner/team_job.h"
#include "core/search/reversal.h"
#include "core/search/segment_exchange.h"
#include "core/search/team/repair.h"
#include "tests/core/team_problems.h"

namespace zoneroute {
namespace {

// Calls `visit` with each feasible plan.
// NOLINTNEXTLINE(misc-no-recursion)
void ForEachPlan(const TeamProblem& problem, TeamOrders& orders, int next_stop,
                 const std::function<void(const TeamOrders&, const Merit&)>& visit) {
  if (next_stop == problem.stop_count()) {
    if (const std::optional<Merit> merit = MeritOf(problem, orders)) visit(orders, *merit);
    return;
  }
  ForEachPlan(problem, orders, next_stop + 1, visit);
  for (StopOrder& order : orders) {
    for (int place = 0; place <= Size(order); ++place) {
      order.insert(order.begin() + place, next_stop);
      ForEachPlan(problem, orders, next_stop + 1, visit);
      order.erase(order.begin() + place);
    }
  }
}

TeamOrders OrdersOf(const TeamSchedule& schedule) {
  TeamOrders orders;
  for (const VehicleSchedule& own : schedule.vehicles) {
    StopOrder& order = orders.emplace_back();
    for (const Visit& visit : own.schedule.visits) order.push_back(visit.stop);
  }
  return orders;
}

TEST(TeamSearch, FindsTheOptimumOfSmallProblemsAndGivesOnlyTrueReasons) {
  int obstacles = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int stops = random.Between(0, 6);
    const TeamProblem problem =
        RandomTeam(stops, random.Between(1, 2), Vehicles::kDifferent, random);
    const TeamPlan plan = PlanTeam(problem, {}).value();
    Merit best;
    TeamOrders orders(problem.vehicle_count());
    ForEachPlan(problem, orders, 0, [&](const TeamOrders& feasible, const Merit& merit) {
      best = std::max(best, merit);
      for (const StopOrder& order : feasible) {
        for (const int stop : order) ASSERT_EQ(plan.obstacles[stop], Obstacle::kNone);
      }
    });
    EXPECT_EQ(MeritOf(problem, OrdersOf(plan.schedule)), best);
    obstacles += stops - static_cast<int>(std::ranges::count(plan.obstacles, Obstacle::kNone));
  }
  EXPECT_GT(obstacles, 200);
}

TEST(TeamSearch, LeavesNoStopThatCouldBeInsertedEvenWithNoTime) {
  int skipped = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const int stops = random.Between(10, 40);
    const TeamProblem problem =
        RandomTeam(stops, random.Between(1, 4), Vehicles::kDifferent, random);
    const Deadline deadline = seed % 10 == 0 ? Deadline() : Deadline(Clock::now(), 0);
    const TeamSchedule schedule = PlanTeam(problem, {.deadline = deadline}).value().schedule;
    for (const int stop : schedule.skipped) {
      if (problem.stop(stop).prize == 0) continue;
      ASSERT_FALSE(FitsSomewhere(problem, OrdersOf(schedule), stop)) << seed;
      ++skipped;
    }
  }
  EXPECT_GT(skipped, 1000);
}

TEST(Tour, AgreesWithTheEvaluatorAfterEverySplice) {
  int feasible = 0;
  for (int seed = 0; seed < 500; ++seed) {
    Random random(seed);
    const TeamProblem problem = RandomTeam(6, 1, Vehicles::kAlike, random);
    const Fleet fleet(problem);
    Roster roster(fleet, {});
    for (int change = 0; change < 20; ++change) {
      if (const Node stop = random.Below(6); roster.van_of(stop) == Roster::kNobody) {
        roster.Insert(0, random.Below(roster.tour(0).cut_count()), stop);
      } else {
        roster.Remove(stop);
      }
      const TeamSolution solution = roster.ToSolution();
      ASSERT_EQ(roster.tour(0).is_feasible(), MeritOf(problem, solution.orders).has_value())
          << seed;
      ASSERT_EQ(solution.yield, Roster(fleet, solution.orders).yield());
      feasible += roster.tour(0).is_feasible() ? 1 : 0;
    }
  }
  EXPECT_GT(feasible, 1000);
}

TEST(Tour, SharedMovesPredictTheirGainAndKeepItFeasible) {
  int gains = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    const TeamProblem problem = RandomTeam(25, 1, Vehicles::kAlike, random);
    const Fleet fleet(problem);
    const std::vector<Prospect> prospects(problem.stop_count());
    TeamWorkspace workspace(fleet, prospects, seed);
    Roster roster(fleet, {});
    Refill(roster, {.appeal = workspace.appeal, .noise = 0.9, .damping = 1e18}, workspace);
    Tour& tour = roster.duty(0).tour;
    for (int cut = 0; cut < tour.cut_count(); ++cut) {
      const Ticks before = tour.yield().busy;
      const auto move =
          cut % 2 == 0 ? TryReversal<Tour, TeamWorkspace> : TrySegmentExchange<Tour, TeamWorkspace>;
      const Ticks gain = move(tour, tour.at(cut), workspace).value_or(0);
      const TeamOrders orders = roster.ToSolution().orders;
      ASSERT_EQ(Roster(fleet, orders).yield().busy, before - gain) << seed;
      ASSERT_TRUE(MeritOf(problem, orders)) << seed;
      gains += gain > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(gains, 300);
}

}  // namespace
}  // namespace zoneroute
