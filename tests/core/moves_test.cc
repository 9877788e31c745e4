#include <array>
#include <limits>
#include <optional>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/model/schedule.h"
#include "core/search/cycle_patcher.h"
#include "core/search/kicks.h"
#include "core/search/relocation.h"
#include "core/search/reversal.h"
#include "core/search/segment_exchange.h"
#include "tests/core/problems.h"

namespace zoneroute {
namespace {

using ::testing::UnorderedElementsAreArray;

// The cost of a path by the plainest walk, with none of the route's caches or summaries.
Cost Recount(const Instance& instance, const std::vector<Node>& path) {
  Cost cost;
  Ticks now = instance.times(kOrigin).service;
  for (int position = 1; position < Size(path); ++position) {
    const Cost arc = instance.Arc(path[position - 1], path[position]);
    const NodeTimes& times = instance.times(path[position]);
    now = std::max(now + instance.Drive(path[position - 1], path[position]), times.earliest);
    cost += arc;
    cost.lateness += times.LatenessAt(now);
    now += times.service;
  }
  return cost;
}

// A random route through a random problem, under a random zone rule.
struct Scene {
  explicit Scene(int seed)
      : random(seed),
        problem(RandomProblem(random.Between(6, 30), random)),
        instance(problem, TimeScale(problem), RandomRule()),
        workspace(instance, seed),
        route(instance, instance.ToPath(RandomOrder(problem, random))) {}

  ZoneRule RandomRule() {
    if (random.Chance(0.3)) return ZoneRule::Ignore();
    if (random.Chance(0.3)) return ZoneRule::KeepWhole();
    const auto legs = static_cast<ZoneRule::Legs>(random.Chance(0.5));
    return ZoneRule::Follow(FreeZoneOrderOf(problem, RandomOrder(problem, random)), legs);
  }

  void ExpectSound() const {
    EXPECT_EQ(route.cost(), Recount(instance, route.path()));
    EXPECT_THAT(route.path(), UnorderedElementsAreArray(Sequence(instance.node_count())));
    EXPECT_EQ(route.path().front(), kOrigin);
    EXPECT_EQ(route.path().back(), instance.end());
  }

  Random random;
  RouteProblem problem;
  Instance instance;
  Workspace workspace;
  Route route;
};

using Move = std::optional<Cost> (*)(Route&, Node, Workspace&);

class MoveTest : public testing::TestWithParam<Move> {};

TEST_P(MoveTest, PredictsItsGainExactlyOrChangesNothing) {
  int applied = 0;
  int lateness_gains = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene(seed);
    for (int attempt = 0; attempt < 100 && scene.instance.stop_count() > 0; ++attempt) {
      const std::vector<Node> before = scene.route.path();
      const Node node = scene.random.Between(1, scene.instance.stop_count());
      if (const std::optional<Cost> gain = GetParam()(scene.route, node, scene.workspace)) {
        ASSERT_EQ(*gain,
                  Recount(scene.instance, before) - Recount(scene.instance, scene.route.path()));
        ASSERT_TRUE(gain->IsPositive());
        ++applied;
        lateness_gains += gain->lateness > 0 ? 1 : 0;
      } else {
        ASSERT_EQ(scene.route.path(), before);
      }
    }
    scene.ExpectSound();
  }
  EXPECT_GT(applied, 1000);
  EXPECT_GT(lateness_gains, 300);
}

std::string NameOf(const testing::TestParamInfo<Move>& move) {
  return std::array{"SegmentExchange", "Reversal", "Relocation"}[move.index];
}

INSTANTIATE_TEST_SUITE_P(Moves, MoveTest,
                         testing::Values(TrySegmentExchange<Route, Workspace>,
                                         TryReversal<Route, Workspace>, TryRelocation),
                         NameOf);

TEST(Insertion, FindsTheCheapestOfAllCuts) {
  for (int seed = 0; seed < 500; ++seed) {
    Scene scene(seed);
    const Node node = scene.route.at(1);
    scene.route.Remove(node);
    Cost cheapest = {.missing_roads = std::numeric_limits<int64_t>::max()};
    for (int cut = 0; cut < scene.route.cut_count(); ++cut) {
      std::vector<Node> path = scene.route.path();
      path.insert(path.begin() + cut + 1, node);
      cheapest = std::min(cheapest, Recount(scene.instance, path));
    }
    InsertCheapest(scene.route, node, scene.random.Below(scene.route.cut_count()), scene.workspace);
    ASSERT_EQ(scene.route.cost(), cheapest) << seed;
  }
}

TEST(Kicks, ChangeTheRouteAndKeepItSound) {
  for (const auto kick : {KickDoubleBridge, KickReinsert}) {
    int changed = 0;
    for (int seed = 0; seed < 300; ++seed) {
      Scene scene(seed);
      const std::vector<Node> before = scene.route.path();
      kick(scene.route, scene.workspace);
      scene.ExpectSound();
      changed += scene.route.path() != before ? 1 : 0;
    }
    EXPECT_GT(changed, 250);
  }
}

TEST(CyclePatcher, FindsAHiddenRingThatGreedyChoicesMiss) {
  constexpr int kSize = 40;
  Random random(1);
  std::vector<int> ring = Sequence(kSize);
  random.Shuffle(ring);
  std::vector rows(kSize, std::vector<double>(kSize, 100));
  for (int place = 0; place < kSize; ++place) {
    rows[ring[place]][ring[0]] = 0;  // A lure: only one node can take it.
    rows[ring[place]][ring[(place + 1) % kSize]] = 1;
  }
  const RouteProblem problem = Validated(SpecOf(rows));
  const Instance instance(problem, TimeScale(problem), ZoneRule::Ignore());
  CyclePatcher patcher(instance);
  while (!patcher.done()) patcher.AssignNext();
  EXPECT_EQ(EvaluateSchedule(problem, instance.ToStopOrder(patcher.Path()))->travel_seconds, kSize);
}

}  // namespace
}  // namespace zoneroute
