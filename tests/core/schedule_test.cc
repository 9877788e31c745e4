#include "core/model/schedule.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/problems.h"

namespace zoneroute {
namespace {

using ::testing::HasSubstr;

RouteSpec Triangle() { return SpecOf({{9, 10, 20}, {11, 9, 30}, {21, 31, 9}}); }

TEST(Schedule, WaitsForAWindowAndCarriesLatenessForward) {
  RouteSpec spec = Triangle();
  spec.departure_seconds = 100;
  spec.latest_end_seconds = 200;
  spec.stops[0].window.earliest_seconds = 150;
  spec.stops[0].service_seconds = 5;
  spec.stops[1].window.latest_seconds = 180;
  const Schedule schedule = *EvaluateSchedule(Validated(spec), StopOrder{0, 1});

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

TEST(Schedule, HonoursEachKindOfEnd) {
  RouteSpec spec = Triangle();
  spec.end_location = 1;
  EXPECT_EQ(EvaluateSchedule(Validated(spec), StopOrder{0, 1})->travel_seconds, 71);
  EXPECT_EQ(EvaluateSchedule(Validated(spec), StopOrder{1, 0})->travel_seconds, 51);
  spec.end_location.reset();
  spec.open_end = true;
  EXPECT_EQ(EvaluateSchedule(Validated(spec), StopOrder{0, 1})->travel_seconds, 40);
}

TEST(Schedule, ForgivesRoundingButNotRealLatenessOnALargeClock) {
  RouteSpec spec = SpecOf({{0, 0.1, 1}, {1, 0, 0.2}, {1, 1, 0}});
  spec.stops[1].window.latest_seconds = 0.3;  // Just under 0.1 + 0.2.
  EXPECT_EQ(EvaluateSchedule(Validated(spec), StopOrder{0, 1})->late_seconds, 0);
  spec.departure_seconds = 1.7e9;
  spec.stops[1].window.latest_seconds = 1.7e9 + 0.3;  // Rounds down.
  EXPECT_EQ(EvaluateSchedule(Validated(spec), StopOrder{0, 1})->late_seconds, 0);
  spec.stops[1].window.latest_seconds = 1.7e9 + 0.25;
  EXPECT_NEAR(EvaluateSchedule(Validated(spec), StopOrder{0, 1})->late_seconds, 0.05, 1e-9);
}

TEST(Schedule, RefusesAnOrderThatIsNotARoute) {
  RouteSpec spec = Triangle();
  spec.locked_stop_ids = {"b"};
  for (const StopOrder& order : {StopOrder{1}, {1, 1}, {1, 0, 0}, {1, 2}, {0, 1}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(EvaluateSchedule(Validated(spec), order).status()));
  }
}

TEST(Schedule, NamesTheMissingRoad) {
  RouteSpec spec = Triangle();
  spec.travel_times.seconds[5] = kInfinity;
  const absl::Status status = EvaluateSchedule(Validated(spec), StopOrder{0, 1}).status();
  EXPECT_TRUE(absl::IsFailedPrecondition(status));
  EXPECT_THAT(status.message(), HasSubstr(R"(from stop "a" to stop "b")"));
}

}  // namespace
}  // namespace zoneroute
