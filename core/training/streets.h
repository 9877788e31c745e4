#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

inline constexpr double kMetresPerStreet = 110;

// A made-up square grid of streets, some one-way and a few fast. Corners are numbered row by row.
class Streets {
 public:
  Streets(int side, Random& random);

  // Between places that each lie some seconds of driveway from a corner, to a tenth of a second.
  TravelMatrix TravelTimes(std::span<const int> corners, std::span<const double> driveways) const;

 private:
  void AddStreet(int first, int stride, int line, Random& random);
  std::vector<double> SecondsFrom(int source) const;

  int side_;
  std::vector<std::vector<std::pair<double, int>>> exits_;
};

}  // namespace zoneroute
