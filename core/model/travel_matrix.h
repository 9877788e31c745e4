#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace zoneroute {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A row of the matrix. Like StopIndex and VehicleIndex it reads as an int, so that it can index a
// vector, but neither an int nor one of those is taken for it.
enum Location : int;

// Travel times between locations. Asymmetric, and free to break the triangle inequality.
struct TravelMatrix {
  int size = 0;
  std::vector<double> seconds;  // Row-major, row = origin. kInfinity where there is no road.

  // The cell as the caller gave it.
  double Cell(Location from, Location to) const {
    return seconds[static_cast<size_t>(from) * size + to];
  }
  // The time to drive. Staying at one location costs nothing, whatever the diagonal says.
  double Leg(Location from, Location to) const { return from == to ? 0 : Cell(from, to); }

  std::span<const double> Row(int from) const {
    return std::span(seconds).subspan(static_cast<size_t>(from) * size, size);
  }

  // Each reads the whole matrix.
  double LongestLeg() const;  // Of those that have a road.
  bool LacksSomeRoad() const;
};

}  // namespace zoneroute
