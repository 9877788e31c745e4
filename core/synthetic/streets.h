#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/model/travel/travel_matrix.h"

namespace zoneroute {

inline constexpr double kMetresPerStreet = 110;

// A made-up square grid of streets, some one-way and a few fast. Corners are numbered row by row.
class Streets {
 public:
  // In `detour_share` of the places, the way from one corner to the next is a long one round.
  Streets(int side, Random& random, double detour_share = 0);

  int side() const { return side_; }
  int CornerAt(int row, int column) const { return row * side_ + column; }

  // To each corner. Remembered, so the object is not thread-safe.
  const std::vector<double>& SecondsFrom(int source) const;

  // Between places that each lie some seconds of driveway from a corner, to a tenth of a second.
  TravelMatrix TravelTimes(std::span<const int> corners, std::span<const double> driveways) const;

 private:
  void AddStreet(int first, int stride, int line, double detour_share, Random& random);

  int side_;
  std::vector<std::vector<std::pair<double, int>>> exits_;
  mutable std::vector<std::vector<double>> seconds_from_;
};

}  // namespace zoneroute
