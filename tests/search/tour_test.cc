#include <vector>

#include "gtest/gtest.h"

#include "core/search/fleet/fleet_search.h"
#include "tests/core/team_problems.h"

namespace zoneroute {
namespace {

TEST(Tour, AgreesWithTheEvaluatorAfterEverySplice) {
  int feasible = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    Random random(seed);
    const Problem problem = RandomTeam(6, 1, Vehicles::kAlike, random);
    const Instance instance(problem);
    const FleetPricing pricing(instance);
    PlanState plan(pricing, {});
    const Tour& tour = plan.tour(kOnlyVehicle);
    for (int change = 0; change < 20; ++change) {
      if (const Node stop = random.Below(6); plan.serves(stop)) {
        plan.Remove(stop);
      } else {
        plan.Insert(kOnlyVehicle, random.Below(tour.cut_count()), stop);
      }
      ASSERT_EQ(IsFeasible(tour), MeritOf(problem, plan.ToSolution().orders).has_value()) << seed;
      ASSERT_EQ(tour.cost(), tour.Recount()) << seed;
      feasible += IsFeasible(tour) ? 1 : 0;
    }
  }
  EXPECT_GT(feasible, 4000);
}

// The screen relaxes the timing kernel, so it must let through every stop that really fits.
TEST(Detours, MissNoStopThatFitsAndFindItsCheapestPlace) {
  int fitting = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    Random random(seed);
    const Problem problem = RandomTeam(12, 1, Vehicles::kAlike, random);
    const Instance instance(problem);
    const FleetPricing pricing(instance);
    const Detours detours(instance);
    Tour tour(pricing, kOnlyVehicle, {});
    for (Node stop = 0; stop < instance.stop_count(); ++stop) {
      std::optional<Cost> cheapest;
      for (int cut = 0; cut < tour.cut_count(); ++cut) {
        Tour tried = tour;
        tried.Splice(cut, 0, {&stop, 1});
        if (IsFeasible(tried)) cheapest = std::min(cheapest.value_or(tried.cost()), tried.cost());
      }
      DetourRow row;
      detours.Measure(tour, row);
      ASSERT_TRUE(!cheapest || detours.SeemsToFit(tour, row, stop)) << seed;
      const std::optional<int> cut = detours.CheapestCut(tour, stop, row);
      ASSERT_EQ(cut.has_value(), cheapest.has_value()) << seed;
      if (!cut) continue;
      tour.Splice(*cut, 0, {&stop, 1});
      ++fitting;
      if (pricing.counts_waiting()) {
        ASSERT_EQ(tour.cost(), cheapest) << seed;
      }
    }
  }
  EXPECT_GT(fitting, 3000);
}

// In this build, the search itself recounts the gain of each move.
TEST(FleetSearch, KeepsItsPlansFeasibleAndItsValueTrue) {
  int served = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Problem problem = RandomTeam(25, 2, Vehicles::kDifferent, random);
    const Instance instance(problem);
    const std::vector<Servability> servability(problem.stop_count());
    FleetSearch search(instance, servability, {});
    for (int slice = 0; slice < 10; ++slice) search.RunSlice(slice / 10.0);
    const FleetSolution solution = search.Finish();
    ASSERT_TRUE(MeritOf(problem, solution.orders)) << seed;
    ASSERT_EQ(solution.value, PlanState(FleetPricing(instance), solution.orders).value()) << seed;
    for (const StopOrder& order : solution.orders) served += Size(order);
  }
  EXPECT_GT(served, 1500);
}

}  // namespace
}  // namespace zoneroute
