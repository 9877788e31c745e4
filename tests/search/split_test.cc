#include "core/search/fleet/split.h"

#include <algorithm>

#include "gtest/gtest.h"

#include "tests/core/problems.h"
#include "tests/core/team_problems.h"

namespace zoneroute {
namespace {

// Tries every run, and none, for `vehicle` and each one after it. With `in_order`, a run must lie
// after those of earlier vehicles. The evaluator refuses runs that overlap.
// NOLINTNEXTLINE(misc-no-recursion)
Merit BestCut(const Problem& problem, const StopOrder& tour, bool in_order, FleetOrders& orders,
              int vehicle = 0, int from = 0) {
  const std::optional<Merit> so_far = MeritOf(problem, orders);
  if (!so_far || vehicle == problem.vehicle_count()) return so_far.value_or(Merit());
  Merit best = BestCut(problem, tour, in_order, orders, vehicle + 1, from);
  for (int first = from; first < Size(tour); ++first) {
    for (int last = first + 1; last <= Size(tour); ++last) {
      orders[vehicle].assign(tour.begin() + first, tour.begin() + last);
      best = std::max(best,
                      BestCut(problem, tour, in_order, orders, vehicle + 1, in_order ? last : 0));
    }
  }
  orders[vehicle].clear();
  return best;
}

class SplitTest : public testing::TestWithParam<Vehicles> {};

TEST_P(SplitTest, EqualsBruteForce) {
  int with_choices = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    const int stops = random.Between(0, 9);
    const Problem problem = RandomTeam(stops, random.Between(1, 3), GetParam(), random);
    StopOrder tour = problem.AllStops();
    random.Shuffle(tour);
    const FleetOrders split = SplitTour(Instance(problem), tour).orders;
    FleetOrders orders(problem.vehicle_count());
    ASSERT_EQ(MeritOf(problem, split),
              BestCut(problem, tour, GetParam() == Vehicles::kDifferent, orders))
        << seed;
    with_choices +=
        std::ranges::any_of(split, [](const StopOrder& run) { return run.size() > 1; }) ? 1 : 0;
  }
  EXPECT_GT(with_choices, 1000);
}

INSTANTIATE_TEST_SUITE_P(Fleets, SplitTest,
                         testing::Values(Vehicles::kAlike, Vehicles::kDifferent));

TEST(Split, GoesOnPastAStopFromWhichTheEndIsTooFar) {
  const ProblemSpec spec = {
      .kind = ProblemKind::kFleet,
      .stops = {{.id = "a", .location = Location{1}}, {.id = "b", .location = Location{2}}},
      .travel_times = {3, {0, 1, 99, 99, 0, 1, 1, 99, 0}},
      .vehicles = {{.shift_seconds = 3}}};
  const Problem problem = Validated(spec);
  const Instance instance(problem);
  EXPECT_EQ(SplitTour(instance, Stops({0, 1})).orders, (FleetOrders{Stops({0, 1})}));
  EXPECT_EQ(SplitTour(instance, Stops({1, 0})).orders, FleetOrders(1));
}

}  // namespace
}  // namespace zoneroute
