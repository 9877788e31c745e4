#pragma once

#include <cstddef>
#include <limits>
#include <span>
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

  std::span<const double> Row(int from) const {
    return std::span(seconds).subspan(static_cast<size_t>(from) * size, size);
  }

  // Each reads the whole matrix.
  double LongestLeg() const;  // Of those that have a road.
  bool LacksSomeRoad() const;
};

}  // namespace zoneroute
