#include "core/model/travel/cell_passes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "gtest/gtest.h"

#include "core/policy/features/zone_graph.h"
#include "tests/core/problems.h"

namespace zoneroute {
namespace {

TEST(CellPasses, EqualPlainLoopsAtEveryLength) {
  Random random(1);
  std::vector<double> cells;
  double longest = 0;
  double shortest = kInfinity;
  int missing = 0;
  Moments moments;
  for (int length = 0; length < 70; ++length) {
    EXPECT_EQ(LongestRoad(cells), longest);
    EXPECT_EQ(ShortestRoad(cells), shortest);
    EXPECT_EQ(CountMissingRoads(cells), missing);
    EXPECT_EQ(MomentsOf(cells, 900, 5).sum, moments.sum);
    EXPECT_EQ(MomentsOf(cells, 900, 5).squares, moments.squares);

    const double cell = cells.emplace_back(random.Chance(0.2) ? kInfinity : random.Below(1000));
    if (cell == kInfinity)
      ++missing;
    else
      longest = std::max(longest, cell);
    shortest = std::min(shortest, cell);
    moments.sum += std::min(cell, 900.0) - 5;
    moments.squares += std::pow(std::min(cell, 900.0) - 5, 2);
  }
}

TEST(CellPasses, FindAnInvalidCellWhereverItIs) {
  for (const double invalid : {-1e-300, 10.5, -kInfinity, std::nan("")}) {
    for (int place = 0; place < 19; ++place) {
      std::vector<double> cells(19, place % 2 == 0 ? kInfinity : 10);
      EXPECT_EQ(CountInvalidCells(cells, 10), 0);
      cells[place] = invalid;
      EXPECT_EQ(CountInvalidCells(cells, 10), 1);
    }
  }
}

std::vector<double> RoadsBetween(const Problem& problem, int from_zone, int to_zone) {
  std::vector<double> legs;
  for (const int from : problem.free_stops()) {
    for (const int to : problem.free_stops()) {
      const double leg = problem.travel_times().Leg(problem.stop(StopIndex{from}).location,
                                                    problem.stop(StopIndex{to}).location);
      if (from != to && leg != kInfinity && problem.zoning().zone_of_stop[from] == from_zone &&
          problem.zoning().zone_of_stop[to] == to_zone) {
        legs.push_back(leg);
      }
    }
  }
  return legs;
}

TEST(ZoneGraph, SummarisesTheRoadsBetweenEachTwoZones) {
  int compared = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Problem problem = RandomProblem(25, random);
    if (CountFreeZones(problem) == 0) continue;
    const ZoneGraph graph = BuildZoneGraph(problem);
    for (int from = 1; from < graph.size(); ++from) {
      for (int to = 1; to < graph.size(); ++to) {
        const auto legs = RoadsBetween(problem, graph.nodes[from].zone, graph.nodes[to].zone);
        if (legs.empty()) continue;
        ++compared;
        ASSERT_EQ(graph.least_seconds(from, to), std::ranges::min(legs));
        ASSERT_NEAR(graph.mean_seconds(from, to),
                    std::reduce(legs.begin(), legs.end()) / Size(legs), 1e-3);
      }
    }
  }
  EXPECT_GT(compared, 300);
}

}  // namespace
}  // namespace zoneroute
