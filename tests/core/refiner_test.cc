#include "core/search/refiner.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "gtest/gtest.h"

#include "core/model/schedule.h"
#include "core/search/exhaustive.h"
#include "tests/core/problems.h"

namespace zoneroute {
namespace {

// A route's merit as the API defines it, worked out from the evaluator: seconds late, changes of
// location, zone steps, travel. Nothing if it takes a missing road.
using Merit = std::optional<std::tuple<double, int, int, double>>;

Merit MeritOf(const RouteProblem& problem, const Instance& instance, const StopOrder& order) {
  const absl::StatusOr<Schedule> schedule = EvaluateSchedule(problem, order);
  if (!schedule.ok()) return std::nullopt;
  int changes = 0;
  for (int place = 1; place < Size(order); ++place) {
    changes +=
        problem.stop(order[place]).location != problem.stop(order[place - 1]).location ? 1 : 0;
  }
  // The start counts as a stop where the instance joins it to those at its door.
  if (problem.locked_stops().empty() && !order.empty() &&
      instance.SameLocation(kOrigin, instance.ToPath(order)[1]))
    --changes;
  const Route route(instance, instance.ToPath(order), Route::Windows::kIgnore);
  return {{schedule->late_seconds, changes, route.cost().zone_steps, schedule->travel_seconds}};
}

Merit BruteForce(const RouteProblem& problem, const Instance& instance) {
  StopOrder order = problem.locked_stops();
  order.insert(order.end(), problem.free_stops().begin(), problem.free_stops().end());
  Merit best;
  do {
    const Merit merit = MeritOf(problem, instance, order);
    if (merit && (!best || merit < best)) best = merit;
  } while (std::next_permutation(order.begin() + Size(problem.locked_stops()), order.end()));
  return best;
}

class RefinerTest : public testing::TestWithParam<ZoneRule::Kind> {
 protected:
  static ZoneRule RuleFor(const RouteProblem& problem, Random& random) {
    if (GetParam() != ZoneRule::Kind::kFollow) return {GetParam()};
    return ZoneRule::Follow(FreeZoneOrderOf(problem, RandomOrder(problem, random)));
  }
};

TEST_P(RefinerTest, EqualsBruteForceUpToEightStops) {
  for (int seed = 0; seed < 540; ++seed) {
    Random random(seed);
    const RouteProblem problem = RandomProblem(seed % 9, random);
    const ZoneRule rule = RuleFor(problem, random);
    const Instance instance(problem, TimeScale(problem), rule);
    EXPECT_EQ(MeritOf(problem, instance, Refine(problem, rule)), BruteForce(problem, instance))
        << seed;
  }
}

TEST_P(RefinerTest, NearlyAlwaysFindsTheBestRouteWithItsMovesAlone) {
  int searched = 0;
  int missed = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const RouteProblem problem = RandomProblem(10, random);
    const ZoneRule rule = RuleFor(problem, random);
    if (Size(problem.free_stops()) <= Refiner::kMostStopsSolvedExactly) continue;
    const Instance instance(problem, TimeScale(problem), rule);
    BestRoutes best(1);
    SearchExhaustively(instance, best);
    ++searched;
    const Route found(instance, instance.ToPath(Refine(problem, rule)));
    missed += found.cost() != best.entries().front().cost ? 1 : 0;
  }
  EXPECT_GT(searched, 100);
  EXPECT_LE(missed, 1);
}

std::string NameOf(const testing::TestParamInfo<ZoneRule::Kind>& kind) {
  return std::array{"Ignore", "KeepWhole", "Follow"}[kind.index];
}

INSTANTIATE_TEST_SUITE_P(ZoneRules, RefinerTest,
                         testing::Values(ZoneRule::Kind::kIgnore, ZoneRule::Kind::kKeepWhole,
                                         ZoneRule::Kind::kFollow),
                         NameOf);

TEST(Refiner, FollowsTheZoneOrderWhenNothingForbidsIt) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    RouteSpec spec = RandomProblem(40, random, {.windows = false, .missing_roads = false}).spec();
    for (int stop = 0; stop < Size(spec.stops); ++stop) spec.stops[stop].location = stop + 1;
    const RouteProblem problem = Validated(spec);
    const ZoneOrder zones = FreeZoneOrderOf(problem, RandomOrder(problem, random));

    const StopOrder order = Refine(problem, ZoneRule::Follow(zones));
    ZoneOrder driven;
    for (const int stop : std::span(order).last(problem.free_stops().size())) {
      const int zone = problem.zoning().zone_of_stop[stop];
      if (driven.empty() || driven.back() != zone) driven.push_back(zone);
    }
    EXPECT_EQ(driven, zones) << seed;
  }
}

TEST(Instance, BoundsWhatTheWayBackDoesToALegsPriceAndKeepsItOffTheClock) {
  const RouteProblem problem = Validated(
      SpecOf({{0, 10, 10, 10}, {0, 0, 100, 100}, {10, 0, 0, 100}, {10, kInfinity, 110, 0}}));
  const TimeScale scale(problem);
  const Instance instance(problem, scale, ZoneRule::Follow({}, ZoneRule::Legs::kBothWays));
  EXPECT_EQ(instance.Arc(1, 2).travel, scale.ToTicks(80));
  EXPECT_EQ(instance.Arc(1, 3).travel, scale.ToTicks(120));
  EXPECT_EQ(instance.Arc(2, 3).travel, scale.ToTicks(104));
  EXPECT_EQ(instance.Arc(kOrigin, 1).travel, scale.ToTicks(10));
  EXPECT_EQ(instance.Arc(3, 1).missing_roads, kMissingRoad);
  EXPECT_EQ(instance.Drive(1, 2), scale.ToTicks(100));
}

TEST(Refiner, MeetsTightWindowsThatSomeOrderMeets) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const RouteProblem loose =
        RandomProblem(50, random, {.windows = false, .missing_roads = false});
    RouteSpec spec = loose.spec();
    const Schedule witness = *EvaluateSchedule(loose, RandomOrder(loose, random));
    for (const Visit& visit : witness.visits) {
      spec.stops[visit.stop].window = {visit.start_seconds - random.Below(150),
                                       visit.start_seconds + random.Below(150)};
    }
    const RouteProblem problem = Validated(spec);
    const ZoneRule rule = ZoneRule::Follow(FreeZoneOrderOf(problem, RandomOrder(problem, random)),
                                           static_cast<ZoneRule::Legs>(seed % 2));
    EXPECT_EQ(EvaluateSchedule(problem, Refine(problem, rule))->late_seconds, 0) << seed;
  }
}

TEST(Refiner, FindsAWayThroughASparseRoadNetwork) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    RouteSpec spec = RandomProblem(60, random, {.windows = false, .missing_roads = false}).spec();
    for (int stop = 0; stop < Size(spec.stops); ++stop) spec.stops[stop].location = stop + 1;
    TravelMatrix& matrix = spec.travel_times;
    const RouteProblem complete = Validated(spec);
    for (double& cell : matrix.seconds) {
      if (random.Chance(0.95)) cell = kInfinity;
    }
    int here = 0;
    for (const int stop : RandomOrder(complete, random)) {
      matrix.seconds[here * matrix.size + stop + 1] = 100;
      here = stop + 1;
    }
    matrix.seconds[here * matrix.size + complete.end_location().value_or(0)] = 100;

    const RouteProblem problem = Validated(spec);
    const ZoneRule rule = ZoneRule::Follow(FreeZoneOrderOf(problem, RandomOrder(problem, random)));
    EXPECT_TRUE(EvaluateSchedule(problem, Refine(problem, rule)).ok()) << seed;
  }
}

TEST(Refiner, HasAWholeRouteThatNeverWorsensAfterEachSlice) {
  Random random(5);
  const RouteProblem problem = RandomProblem(200, random, {.missing_roads = false});
  Refiner refiner(problem, TimeScale(problem), ZoneRule::KeepWhole());
  const Cost first = refiner.best_cost();
  for (int slice = 0; slice < 50; ++slice) {
    const Cost before = refiner.best_cost();
    refiner.RunSlice();
    ASSERT_LE(refiner.best_cost(), before);
    ASSERT_TRUE(EvaluateSchedule(problem, refiner.BestOrders().front()).ok());
  }
  EXPECT_LT(refiner.best_cost(), first);
}

}  // namespace
}  // namespace zoneroute
