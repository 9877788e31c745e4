#include "core/search/small_tours.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/ranges.h"

namespace zoneroute {
namespace {

Grid<double> RandomLegs(int count, Random& random) {
  Grid<double> legs(count + 1, count + 1);
  const int most = random.Chance(0.3) ? 2 : 100;
  for (int from = 0; from <= count; ++from) {
    for (double& leg : legs.Row(from)) leg = 0.1 * random.Below(most);
  }
  return legs;
}

// The shortest tour that one move reaches, by making every move. The middle cut of a reversal is at
// its end.
double BestNeighbour(const Grid<double>& legs, const std::vector<int>& order, bool third_cut) {
  double best = TourLength(legs, order);
  for (int first = 0; first <= Size(order); ++first) {
    for (int middle = first; middle <= Size(order); ++middle) {
      for (int end = middle; end <= (third_cut ? Size(order) : middle); ++end) {
        for (int way = 0; way < 8; ++way) {
          std::vector<int> moved = order;
          const auto at = [&](int place) { return moved.begin() + place; };
          if ((way & 1) != 0) std::reverse(at(first), at(middle));
          if ((way & 2) != 0) std::reverse(at(middle), at(end));
          if ((way & 4) != 0) std::rotate(at(first), at(middle), at(end));
          best = std::min(best, TourLength(legs, moved));
        }
      }
    }
  }
  return best;
}

TEST(SmallTours, EachSearchEndsWhereNoneOfItsMovesGains) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const int count = round % 10;
    const Grid<double> legs = RandomLegs(count, random);
    for (const bool third_cut : {false, true}) {
      std::vector<int> order = Sequence(count, 1);
      (third_cut ? ImproveByThreeOpt : ImproveByTwoOpt)(legs, order);
      ASSERT_TRUE(std::ranges::is_permutation(order, Sequence(count, 1)));
      ASSERT_LE(TourLength(legs, order), TourLength(legs, Sequence(count, 1)) + 1e-9);
      ASSERT_NEAR(TourLength(legs, order), BestNeighbour(legs, order, third_cut), 1e-9) << round;
    }
  }
}

TEST(SmallTours, TheShortestEqualsTryingEveryOrder) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Grid<double> legs = RandomLegs(round % 8, random);
    std::vector<int> order = Sequence(round % 8, 1);
    double least = TourLength(legs, order);
    while (std::ranges::next_permutation(order).found)
      least = std::min(least, TourLength(legs, order));
    const std::vector<int> found = ShortestTour(legs);
    ASSERT_TRUE(std::ranges::is_permutation(found, order));
    ASSERT_NEAR(TourLength(legs, found), least, 1e-9);
  }
}

}  // namespace
}  // namespace zoneroute
