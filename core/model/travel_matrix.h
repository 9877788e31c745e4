#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace zoneroute {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Travel times between locations. Asymmetric, and free to break the triangle inequality.
struct TravelMatrix {
  int size = 0;
  std::vector<double> seconds;  // Row-major, row = origin. kInfinity where there is no road.

  // The cell as the caller gave it.
  double Cell(int from, int to) const { return seconds[static_cast<size_t>(from) * size + to]; }
  // The time to drive. Staying at one location costs nothing, whatever the diagonal says.
  double Leg(int from, int to) const { return from == to ? 0 : Cell(from, to); }

  // Of those that have a road. Reads the whole matrix.
  double LongestLeg() const {
    double longest = 0;
    for (int from = 0; from < size; ++from) {
      for (int to = 0; to < size; ++to) {
        if (const double leg = Leg(from, to); leg > longest && leg != kInfinity) longest = leg;
      }
    }
    return longest;
  }
};

}  // namespace zoneroute
