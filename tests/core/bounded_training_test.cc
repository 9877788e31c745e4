#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"

#include "core/synthetic/drivers/generated_drivers.h"
#include "core/training/data/examples.h"
#include "core/training/data/history_builder.h"
#include "core/training/data/latest_routes.h"

namespace zoneroute {
namespace {

using testing::ElementsAre;

constexpr absl::CivilDay kFirstDay(2030, 1, 1);

TEST(LatestRoutes, KeepsTheLatestThatFitInTheOrderOffered) {
  const auto days_kept = [](LatestRoutes<int> latest) {
    for (const int day : {4, 1, 5, 2, 3}) latest.Offer({.day = kFirstDay + day}, 10, day);
    return std::move(latest).Take();
  };
  EXPECT_THAT(days_kept(LatestRoutes<int>(39)), ElementsAre(4, 5, 3));
  EXPECT_THAT(days_kept(LatestRoutes<int>(50, /*most_routes=*/2)), ElementsAre(4, 5));
  EXPECT_THAT(days_kept(LatestRoutes<int>(1)), ElementsAre(5));
}

// Thirty routes in one town, two a day.
class BoundedHistory : public testing::Test {
 protected:
  BoundedHistory() {
    Random random(1);
    const Streets town = GenerateTown(random);
    for (int index = 0; index < 30; ++index) {
      DrivenRoute route = GenerateDrivenRoute(town, random);
      route.id = absl::StrCat(index);
      route.day = kFirstDay + index / 2;
      routes_.push_back(ReduceToZones(route));
      traces_.push_back(TraceOf(route));
    }
  }

  Checkpoint Build(std::span<const RouteTrace> traces, int64_t most_pairs) const {
    Checkpoint checkpoint;
    HistoryBuilder builder(scheme_, most_pairs, checkpoint);
    for (const RouteTrace& trace : traces) builder.Add(trace);
    return checkpoint;
  }

  static std::string BytesOf(const History& history) {
    return EncodeSafetensors(history.counts().ToTensors());
  }

  ZoneIdScheme scheme_;
  std::vector<ZonedRoute> routes_;
  std::vector<RouteTrace> traces_;
};

TEST_F(BoundedHistory, ForgetsRarePairsAndKeepsHabits) {
  const std::vector<RouteTrace> habit(40, traces_.front());
  const Checkpoint alone = Build(habit, /*most_pairs=*/1'000'000);
  const int64_t most_pairs = 3 * alone.history.counts().size();
  ASSERT_GT(Build(traces_, 1'000'000).history.counts().size(), most_pairs);
  traces_.insert(traces_.begin(), habit.begin(), habit.end());
  const Checkpoint bounded = Build(traces_, most_pairs);

  EXPECT_LE(bounded.history.counts().size(), most_pairs);
  EXPECT_EQ(bounded.routes.size(), 30);
  const auto& [graph, order] = habit.front().zones;
  const Precedents found = bounded.history.LookUp(graph, ParseIds(graph, scheme_));
  EXPECT_GE(found.by_id[kZoneLevel](order.front(), order.back()).earlier, 41);
}

TEST_F(BoundedHistory, LeavesOutAllRoutesOfNearbyDaysThoughAPortionHasFewOfThem) {
  Checkpoint whole = Build(traces_, 1'000'000);
  const std::vector<const ZonedRoute*> portion = {&routes_[20], routes_.data(), &routes_[17]};
  const ExamplesByRoute examples =
      MakeExamplesLeavingDaysOut(portion, traces_, scheme_, whole.history);
  for (int index = 0; index < Size(portion); ++index) {
    std::vector<RouteTrace> distant = traces_;
    std::erase_if(distant, [&](const RouteTrace& trace) {
      return std::abs(trace.day - portion[index]->day) <= 2;
    });
    const std::vector<Example> expected =
        MakeExamples(*portion[index], scheme_, Build(distant, 1'000'000).history);
    EXPECT_EQ(DigestWith("", examples[index].front()), DigestWith("", expected.front()));
  }
}

TEST_F(BoundedHistory, EndsAsItBeganWhenDaysAreLeftOutAfterPairsWereForgotten) {
  Checkpoint bounded = Build(traces_, /*most_pairs=*/1000);
  const int64_t size = bounded.history.counts().size();
  const std::string before = BytesOf(bounded.history);
  const std::vector<const ZonedRoute*> portion = {&routes_[3], &routes_[25]};
  MakeExamplesLeavingDaysOut(portion, traces_, scheme_, bounded.history);
  EXPECT_EQ(bounded.history.counts().size(), size);
  EXPECT_EQ(BytesOf(bounded.history), before);
}

TEST_F(BoundedHistory, StoresNoCountBelowZero) {
  Checkpoint checkpoint = Build({&traces_.front(), 1}, 1'000'000);
  Recount(traces_.front(), scheme_, -2, checkpoint.history);
  EXPECT_EQ(BytesOf(checkpoint.history), BytesOf(History()));
}

}  // namespace
}  // namespace zoneroute
