#pragma once

#include <cmath>
#include <span>

#include "core/base/ranges.h"
#include "core/model/travel/travel_matrix.h"

namespace zoneroute {

struct Point {
  double x = 0;
  double y = 0;
};

// Straight-line distances, not rounded, as travel times.
inline TravelMatrix EuclideanMatrix(std::span<const Point> points) {
  TravelMatrix matrix{.size = Size(points)};
  matrix.seconds.reserve(points.size() * points.size());
  for (const Point& from : points) {
    for (const Point& to : points)
      matrix.seconds.push_back(std::hypot(to.x - from.x, to.y - from.y));
  }
  return matrix;
}

}  // namespace zoneroute
