#include "core/model/travel/position.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace zoneroute {

Position MedianOf(std::span<const Position> positions) {
  std::vector<double> values(positions.size());
  const auto median = [&](double Position::* coordinate) {
    std::ranges::transform(positions, values.begin(), coordinate);
    std::ranges::sort(values);
    const double low = values[(values.size() - 1) / 2];
    const double high = values[values.size() / 2];
    // Longitudes on either side of the date line meet there, and not at Greenwich.
    return high - low > 180 ? std::remainder((low + high) / 2 + 180, 360) : (low + high) / 2;
  };
  return {median(&Position::latitude), median(&Position::longitude)};
}

PointInSpace InSpace(const Position& position) {
  constexpr double kEarthRadiusKm = 6371;
  const double latitude = position.latitude * std::numbers::pi / 180;
  const double longitude = position.longitude * std::numbers::pi / 180;
  const double from_axis = kEarthRadiusKm * std::cos(latitude);
  return {from_axis * std::cos(longitude), from_axis * std::sin(longitude),
          kEarthRadiusKm * std::sin(latitude)};
}

double KilometresBetween(const PointInSpace& from, const PointInSpace& to) {
  const auto squared = [&](int axis) { return (from[axis] - to[axis]) * (from[axis] - to[axis]); };
  return std::sqrt(squared(0) + squared(1) + squared(2));
}

double KilometresBetween(const Position& from, const Position& to) {
  return KilometresBetween(InSpace(from), InSpace(to));
}

}  // namespace zoneroute
