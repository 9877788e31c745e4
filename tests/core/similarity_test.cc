#include "core/model/driven/similarity.h"

#include <algorithm>
#include <cmath>

#include "gtest/gtest.h"

#include "tests/core/problems.h"

namespace zoneroute {
namespace {

// Stops on a line, one unit apart.
Problem Line(int stop_count) {
  std::vector rows(stop_count + 1, std::vector<double>(stop_count + 1));
  for (int from = 0; from <= stop_count; ++from) {
    for (int to = 0; to <= stop_count; ++to) rows[from][to] = std::abs(from - to);
  }
  return Validated(SpecOf(rows));
}

TEST(Similarity, IsZeroForTheSameOrderAndItsReverse) {
  const Problem problem = Line(4);
  EXPECT_EQ(SimilarityScorer(problem).Score(Stops({2, 0, 1, 3}), Stops({2, 0, 1, 3})), 0);
  EXPECT_EQ(SimilarityScorer(problem).Score(Stops({2, 0, 1, 3}), Stops({3, 1, 0, 2})), 0);
}

TEST(Similarity, MatchesAWorkedExample) {
  // The 16 cells have mean 5/4 and variance 15/16. There is one jump among three stops, and two
  // edits that cost one unit each.
  const Problem problem = Line(3);
  EXPECT_NEAR(SimilarityScorer(problem).Score(Stops({0, 1, 2}), Stops({1, 0, 2})),
              (1.0 / 3) / std::sqrt(15.0 / 16), 1e-15);
}

TEST(Similarity, SkipsStopsWhenPairingThemAllWouldCostMore) {
  // Only neighbours are apart, so pairing a route with itself shifted by one costs over 2,800.
  constexpr int kStops = 200;
  ProblemSpec spec{
      .travel_times = {kStops + 1, std::vector<double>(size_t{kStops + 1} * (kStops + 1))},
      .vehicles = {Vehicle()}};
  for (int location = 1; location <= kStops; ++location) {
    spec.stops.push_back({.id = std::to_string(1000 + location), .location = Location{location}});
    spec.travel_times.seconds[location * (kStops + 1) + location % kStops + 1] = 1;
  }
  const Problem problem = Validated(spec);
  StopOrder shifted = problem.AllStops();
  std::ranges::rotate(shifted, shifted.begin() + 1);
  const double deviation = 2.0 * (kStops - 2) / (kStops * (kStops - 1));
  // Two skips, and a free pairing of the last stop with the station, which wins the tie.
  EXPECT_NEAR(SimilarityScorer(problem).Score(problem.AllStops(), shifted), deviation * 2000 / 3,
              1e-9);
}

TEST(Similarity, IsDefinedWhereTheChallengeDividesByZero) {
  const Problem single = Line(1);
  EXPECT_EQ(SimilarityScorer(single).Score(Stops({0}), Stops({0})), 0);
  const Problem flat = Validated(SpecOf(std::vector(4, std::vector<double>(4, 7))));
  EXPECT_EQ(SimilarityScorer(flat).Score(Stops({0, 1, 2}), Stops({1, 0, 2})), 0);

  ProblemSpec spec = Line(3).spec();
  spec.travel_times.seconds[3] = kInfinity;  // It was the longest road, and another is as long.
  const Problem broken = Validated(spec);
  const Problem whole = Line(3);
  EXPECT_EQ(SimilarityScorer(broken).Score(Stops({0, 1, 2}), Stops({1, 0, 2})),
            SimilarityScorer(whole).Score(Stops({0, 1, 2}), Stops({1, 0, 2})));
}

}  // namespace
}  // namespace zoneroute
