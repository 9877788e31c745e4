#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/model/travel/position.h"
#include "core/policy/features/history.h"
#include "core/policy/features/zone_id_scheme.h"
#include "tests/core/problems.h"

namespace zoneroute {
namespace {

using ::testing::ElementsAre;

TEST(FoldId, IgnoresCaseSurroundingSpaceAndUnicodeSpelling) {
  EXPECT_EQ(FoldId("  P-12.3C\t"), "p-12.3c");
  EXPECT_EQ(FoldId("\u00A0СЕВЕР 3"), FoldId("север 3"));
  EXPECT_EQ(FoldId("Ve\u0301ry"), FoldId("V\u00C9RY"));
  EXPECT_NE(FoldId("01"), FoldId("1"));
}

// Sorting the accents would take hours.
TEST(FoldId, LeavesTheAccentsOfAHugeCellAlone) {
  std::string cell = "a";
  for (const char* accent : {"\u0301", "\u0316"}) {
    for (int count = 0; count < 500'000; ++count) cell += accent;
  }
  EXPECT_TRUE(FoldId(cell) == cell);
}

TEST(MedianOf, StaysOnTheDateLine) {
  const std::vector<Position> either_side = {{-16, 179.5}, {-17, -179.25}};
  EXPECT_EQ(MedianOf(either_side).longitude, -179.875);
}

TEST(Quoted, KeepsTextOnOneShortLine) {
  EXPECT_EQ(Quoted("東\n\x1b[2J\xff"), R"("東\n\x1b[2J\xff")");
  EXPECT_LT(Quoted(std::string(100'000, 'x')).size(), 80);
}

TEST(Zoning, GivesAStopWithNoZoneThatOfItsNearestNeighbour) {
  ProblemSpec spec = SpecOf({{0, 1, 1, 1}, {1, 0, 50, 9}, {1, 50, 0, 5}, {1, 9, 70, 0}});
  spec.stops[0].zone_id = "North";
  spec.stops[1].zone_id = "South";
  spec.stops[2].zone_id = " ";
  EXPECT_THAT(Validated(spec).zoning().zone_of_stop, ElementsAre(0, 1, 1));
}

TEST(Zoning, OrdersZonesByMedianPlaceNotFirstVisit) {
  const Zoning zoning{.zones = {{"a"}, {"b"}}, .zone_of_stop = {0, 1, 1, 0, 0}};
  EXPECT_THAT(ZoneOrderOf(Sequence<StopIndex>(5), zoning), ElementsAre(1, 0));
}

TEST(ZoneIdScheme, LearnsWhichFieldsDriversKeepTogether) {
  const std::vector<std::vector<std::string>> routes = {{"c-17.1e", "c-17.2e", "c-17.3e", "c-17.3g",
                                                         "c-17.2g", "c-17.1g", "c-18.1g", "c-18.2g",
                                                         "c-18.2e", "c-18.1e"}};
  const ZoneIdScheme scheme = ZoneIdScheme::Learn(routes);
  const auto level = [&](const char* a, const char* b) {
    return KinshipOf(scheme.Parse(a), scheme.Parse(b)).level;
  };
  EXPECT_EQ(level("c-17.1e", "c-17.3e"), kZoneLevel);
  EXPECT_EQ(level("c-17.1e", "c-17.1g"), kBlockLevel);
  EXPECT_EQ(level("c-17.1e", "c-18.1e"), kDistrictLevel);
  // No id has an f, so e and g are neighbours.
  EXPECT_EQ(scheme.Parse("c-1.1g").fields[3].value - scheme.Parse("c-1.1e").fields[3].value, 1);
}

TEST(ZoneIdScheme, CallsEveryStepOfASnakeOnward) {
  const std::vector<std::vector<std::string>> routes = {
      {"c-18.1e", "c-18.2e", "c-18.2g", "c-18.1g", "c-19.1g", "c-19.2g", "c-19.2e", "c-19.1e"}};
  const ZoneIdScheme scheme = ZoneIdScheme::Learn(routes);
  for (int place = 1; place < 8; ++place) {
    const ParsedZoneId before = scheme.Parse(routes[0][place - 1]);
    const ParsedZoneId after = scheme.Parse(routes[0][place]);
    EXPECT_TRUE(KinshipOf(before, after).onward) << place;
    EXPECT_FALSE(KinshipOf(after, before).onward) << place;
  }
}

TEST(ZoneIdScheme, WorksForOtherShapesOfId) {
  const std::vector<std::vector<std::string>> routes = {{"1 nord", "2 nord", "2 süd", "1 süd"}};
  const ZoneIdScheme scheme = ZoneIdScheme::Learn(routes);
  EXPECT_EQ(scheme.block_varies, 0);
  EXPECT_TRUE(KinshipOf(scheme.Parse("9 süd"), scheme.Parse("10 süd")).ascending);
  EXPECT_EQ(scheme.Parse("--").fields.size(), 1);
  EXPECT_EQ(scheme.Parse("0b1c-77f0-4a").fields.back().text, "b1c-77f0-4a");
}

TEST(ZoneIdScheme, IsOpaqueWhereDriversPayNoHeedToIds) {
  Random random(1);
  std::vector<std::vector<std::string>> routes(30);
  for (std::vector<std::string>& route : routes) {
    for (int zone = 0; zone < 15; ++zone) route.push_back("z" + std::to_string(zone));
  }
  EXPECT_FALSE(ZoneIdScheme::Learn(routes).opaque());
  for (std::vector<std::string>& route : routes) random.Shuffle(route);
  EXPECT_TRUE(ZoneIdScheme::Learn(routes).opaque());
}

class HistoryTest : public testing::Test {
 protected:
  static ZoneGraph Graph(const char* depot, const std::array<const char*, 3>& zones) {
    ProblemSpec spec = SpecOf(std::vector(4, std::vector<double>(4, 1)));
    spec.depot_id = depot;
    for (int stop = 0; stop < 3; ++stop) {
      spec.stops[stop].zone_id = zones[stop];
      spec.stops[stop].position = {48 + 0.02 * stop, 11};
    }
    return BuildZoneGraph(Validated(spec));
  }

  void Add(const NodeOrder& order, int times) {
    history_.Add(graph_, ParseIds(graph_, {}), order);
    history_.Recount(graph_, ParseIds(graph_, {}), order, times - 1);
  }
  Precedents LookUp(const ZoneGraph& graph) const {
    return history_.LookUp(graph, ParseIds(graph, {}));
  }

  ZoneGraph graph_ = Graph("east", {"1", "2", "3"});
  History history_;
};

TEST_F(HistoryTest, CountsWhatCameEarlierAndWhatCameDirectlyBefore) {
  Add({3, 2, 1}, 2);
  Add({3, 1, 2}, 1);
  const Precedents found = LookUp(graph_);
  EXPECT_EQ(found.by_id[kZoneLevel](3, 1).earlier, 3);
  EXPECT_EQ(found.by_id[kZoneLevel](3, 1).adjacent, 1);
  EXPECT_EQ(found.by_id[kZoneLevel](1, 3).earlier, 0);
  EXPECT_EQ(found.by_id[kZoneLevel](0, 3).adjacent, 3);
  EXPECT_LT(found.lean[kZoneLevel][1], 0);
}

TEST_F(HistoryTest, KnowsPlacesAfterZonesAreRenamedButNotOtherDepots) {
  Add({3, 2, 1}, 1);
  const Precedents renamed = LookUp(Graph("EAST", {"7", "8", "9"}));
  EXPECT_EQ(renamed.by_id[kZoneLevel](3, 1).earlier, 0);
  EXPECT_GT(renamed.by_place(3, 1).earlier, 0);
  EXPECT_EQ(renamed.by_place(1, 3).earlier, 0);
  const Precedents elsewhere = LookUp(Graph("west", {"1", "2", "3"}));
  EXPECT_EQ(elsewhere.by_id[kZoneLevel](3, 1).earlier, 0);
  EXPECT_EQ(elsewhere.by_place(3, 1).earlier, 0);
}

TEST_F(HistoryTest, CarriesADirectionOverToZonesThatItHasNotSeen) {
  Add({3, 2, 1}, 1);
  EXPECT_LT(LookUp(Graph("east", {"7", "8", "9"})).flow[kZoneLevel][2][kAreaScope], 0);
  EXPECT_EQ(LookUp(Graph("west", {"7", "8", "9"})).flow[kZoneLevel][2][kAreaScope], 0);
}

TEST_F(HistoryTest, KeepsItsMajoritiesWhenCountsOutgrowTheirStorage) {
  Add({1, 2, 3}, 300'000);
  Add({3, 2, 1}, 100'000);
  history_ = History(*PairCounts::FromTensors(history_.counts().ToTensors()));
  EXPECT_NEAR(LookUp(graph_).flow[kZoneLevel][1][kDepotScope], 0.5, 1e-3);
}

TEST_F(HistoryTest, CountsOpaqueIdsByNameAlone) {
  const std::vector<ParsedZoneId> ids = ParseIds(graph_, ZoneIdScheme::Opaque());
  history_.Add(graph_, ids, {3, 2, 1});
  const Precedents found = history_.LookUp(graph_, ids);
  EXPECT_EQ(found.by_id[kZoneLevel](3, 2).adjacent, 1);
  EXPECT_EQ(found.lean[kZoneLevel][1], 0);
}

TEST_F(HistoryTest, ForgetsARouteThatIsTakenOutAndSurvivesStorage) {
  Add({1, 2, 3}, 1);
  const std::string alone = EncodeSafetensors(history_.counts().ToTensors());
  Add({2, 3, 1}, 1);
  EXPECT_NE(EncodeSafetensors(history_.counts().ToTensors()), alone);
  Add({2, 3, 1}, -1);
  EXPECT_EQ(EncodeSafetensors(history_.counts().ToTensors()), alone);

  history_ = History(*PairCounts::FromTensors(*DecodeSafetensors(alone)));
  EXPECT_EQ(LookUp(graph_).by_id[kZoneLevel](1, 2).adjacent, 1);
  EXPECT_EQ(EncodeSafetensors(history_.counts().ToTensors()), alone);
}

}  // namespace
}  // namespace zoneroute
