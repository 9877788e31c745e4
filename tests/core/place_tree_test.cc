#include "core/model/travel/place_tree.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/ranges.h"

namespace zoneroute {
namespace {

TEST(PlaceTree, FindsWhatMeasuringEveryPlaceDoes) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    std::vector<Position> positions(random.Between(1, 400));
    // Across the date line, and coarse enough for many ties.
    for (Position& own : positions)
      own = {random.Below(30) / 100.0, std::remainder(179.9 + random.Below(30) / 100.0, 360)};
    TravelMatrix times = TravelMatrix::Estimated(TravelEstimate(positions));
    if (seed % 4 == 0) times = times.Tabulate();
    const PlaceTree tree(times, Sequence<Location>(times.size));
    for (const Location from : Sequence<Location>(times.size)) {
      const int count = random.Between(1, 20);
      std::vector<double> found;
      for (const int place : tree.Nearest(from, count))
        found.push_back(times.Leg(from, Location{place}));
      std::vector<double> all;
      for (const Location to : Sequence<Location>(times.size)) all.push_back(times.Leg(from, to));
      ASSERT_LE(std::ranges::max(all), times.LongestLeg());
      std::ranges::sort(all);
      all.resize(std::min(count, times.size));
      ASSERT_EQ(found, all) << seed;
    }
  }
}

}  // namespace
}  // namespace zoneroute
