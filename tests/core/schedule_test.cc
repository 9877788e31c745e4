#include "core/model/evaluation/schedule.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/problems.h"

namespace zoneroute {
namespace {

using ::testing::HasSubstr;

ProblemSpec Triangle() { return SpecOf({{9, 10, 20}, {11, 9, 30}, {21, 31, 9}}); }

TEST(Schedule, WaitsForAWindowAndCarriesLatenessForward) {
  ProblemSpec spec = Triangle();
  spec.vehicles[0].departure_seconds = 100;
  spec.vehicles[0].latest_end_seconds = 200;
  spec.stops[0].window.earliest_seconds = 150;
  spec.stops[0].service_seconds = 5;
  spec.stops[1].window.latest_seconds = 180;
  const Schedule schedule = *EvaluateSchedule(Validated(spec), Stops({0, 1}));

  EXPECT_EQ(schedule.visits[0].arrival_seconds, 110);
  EXPECT_EQ(schedule.visits[0].wait_seconds, 40);
  EXPECT_EQ(schedule.visits[0].departure_seconds, 155);
  EXPECT_EQ(schedule.visits[1].start_seconds, 185);
  EXPECT_EQ(schedule.visits[1].late_seconds, 5);
  EXPECT_EQ(schedule.end_seconds, 206);
  EXPECT_EQ(schedule.end_late_seconds, 6);
  EXPECT_EQ(schedule.late_seconds, 11);
  EXPECT_EQ(schedule.travel_seconds, 61);
}

// Against a vehicle that is told when to leave, for every whole second that it might.
TEST(Schedule, LeavesAsLateAsRemovesWaitingAndAddsNoLateness) {
  int delayed = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    ProblemSpec spec = RandomProblem(5, random, {.missing_roads = false}).spec();
    Vehicle& vehicle = spec.vehicles.front();
    vehicle.shift_seconds = kInfinity;
    const int most_delay = random.Below(200);
    vehicle.latest_departure_seconds = vehicle.departure_seconds + most_delay;
    const Problem problem = Validated(spec);
    const StopOrder order = RandomOrder(problem, random);
    const Schedule flexible = *EvaluateSchedule(problem, order);

    vehicle.latest_departure_seconds.reset();
    Schedule best = *EvaluateSchedule(Validated(spec), order);
    for (int delay = 1; delay <= most_delay; ++delay) {
      ++vehicle.departure_seconds;
      const Schedule later = *EvaluateSchedule(Validated(spec), order);
      if (later.end_seconds > best.end_seconds || later.late_seconds > best.late_seconds) break;
      best = later;
    }
    ASSERT_EQ(flexible.departure_seconds, best.departure_seconds) << seed;
    ASSERT_EQ(flexible.visits, best.visits) << seed;
    ASSERT_EQ(flexible.end_seconds, best.end_seconds) << seed;
    delayed += best.departure_seconds > problem.shift().departure_seconds ? 1 : 0;
  }
  EXPECT_GT(delayed, 30);
}

TEST(Schedule, HonoursEachKindOfEnd) {
  ProblemSpec spec = Triangle();
  spec.vehicles[0].end_location = Location{1};
  EXPECT_EQ(EvaluateSchedule(Validated(spec), Stops({0, 1}))->travel_seconds, 71);
  EXPECT_EQ(EvaluateSchedule(Validated(spec), Stops({1, 0}))->travel_seconds, 51);
  spec.vehicles[0].end_location.reset();
  spec.vehicles[0].open_end = true;
  EXPECT_EQ(EvaluateSchedule(Validated(spec), Stops({0, 1}))->travel_seconds, 40);
}

TEST(Schedule, ForgivesRoundingButNotRealLatenessOnALargeClock) {
  ProblemSpec spec = SpecOf({{0, 0.1, 1}, {1, 0, 0.2}, {1, 1, 0}});
  spec.stops[1].window.latest_seconds = 0.3;  // Just under 0.1 + 0.2.
  EXPECT_EQ(EvaluateSchedule(Validated(spec), Stops({0, 1}))->late_seconds, 0);
  spec.vehicles[0].departure_seconds = 1.7e9;
  spec.stops[1].window.latest_seconds = 1.7e9 + 0.3;  // Rounds down.
  EXPECT_EQ(EvaluateSchedule(Validated(spec), Stops({0, 1}))->late_seconds, 0);
  spec.stops[1].window.latest_seconds = 1.7e9 + 0.25;
  EXPECT_NEAR(EvaluateSchedule(Validated(spec), Stops({0, 1}))->late_seconds, 0.05, 1e-9);
}

TEST(Schedule, RefusesAnOrderThatIsNotARoute) {
  ProblemSpec spec = Triangle();
  spec.vehicles[0].locked_stop_ids = {"b"};
  for (const StopOrder& order :
       {Stops({1}), Stops({1, 1}), Stops({1, 0, 0}), Stops({1, 2}), Stops({0, 1})}) {
    EXPECT_TRUE(absl::IsInvalidArgument(EvaluateSchedule(Validated(spec), order).status()));
  }
}

TEST(Schedule, NamesTheMissingRoad) {
  ProblemSpec spec = Triangle();
  spec.travel_times.seconds[5] = kInfinity;
  const absl::Status status = EvaluateSchedule(Validated(spec), Stops({0, 1})).status();
  EXPECT_TRUE(absl::IsFailedPrecondition(status));
  EXPECT_THAT(status.message(), HasSubstr(R"(from stop "a" to stop "b")"));
}

}  // namespace
}  // namespace zoneroute
