#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/model/travel/travel_estimate.h"

namespace zoneroute {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A row of the matrix. Like StopIndex and VehicleIndex it reads as an int, so that it can index a
// vector, but neither an int nor one of those is taken for it.
enum Location : int;

// Travel times between locations. Asymmetric, and free to break the triangle inequality. Its cells
// are either held, or estimated as they are needed.
struct TravelMatrix {
  static TravelMatrix Estimated(TravelEstimate estimate);

  // The cell as the caller gave it.
  double Cell(Location from, Location to) const {
    if (estimate) [[unlikely]]
      return estimate->Seconds(from, to);
    return seconds[static_cast<size_t>(from) * size + to];
  }
  // The time to drive. Staying at one location costs nothing, whatever the diagonal says.
  double Leg(Location from, Location to) const { return from == to ? 0 : Cell(from, to); }
  // The quicker of the two ways.
  double Between(Location one, Location other) const {
    return estimate ? Leg(one, other) : std::min(Leg(one, other), Leg(other, one));
  }

  // The cells among some locations, or all, held in a matrix of their own.
  TravelMatrix Tabulate(std::span<const Location> locations) const;
  TravelMatrix Tabulate() const;

  // No leg that has a road is longer. It reads every cell that is held.
  double LongestLeg() const;

  // These two are for cells that are held.
  std::span<const double> Row(int from) const {
    return std::span(seconds).subspan(static_cast<size_t>(from) * size, size);
  }
  bool LacksSomeRoad() const;

  int size = 0;
  std::vector<double> seconds;  // Row-major, row = origin. kInfinity where there is no road.
  std::shared_ptr<const TravelEstimate> estimate;  // In place of those.
};

}  // namespace zoneroute
