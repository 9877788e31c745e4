#pragma once

#include <array>
#include <span>

namespace zoneroute {

// In degrees, WGS 84.
struct Position {
  double latitude = 0;
  double longitude = 0;
};

// Of one or more. One badly geocoded stop does not move it.
Position MedianOf(std::span<const Position> positions);

// In kilometres from the centre of the Earth.
using PointInSpace = std::array<double, 3>;
PointInSpace InSpace(const Position& position);

// In a straight line. Over a day's drive, the chord is as long as the arc.
double KilometresBetween(const PointInSpace& from, const PointInSpace& to);
double KilometresBetween(const Position& from, const Position& to);

}  // namespace zoneroute
