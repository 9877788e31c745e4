#include "core/model/positions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

constexpr double kEarthRadiusKm = 6371;
constexpr double kSecondsForOneKm = 240;
constexpr double kDistanceExponent = 0.7;

std::array<double, 3> InSpace(const Position& position) {
  const double latitude = position.latitude * std::numbers::pi / 180;
  const double longitude = position.longitude * std::numbers::pi / 180;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

}  // namespace

Position MedianOf(std::span<const Position> positions) {
  std::vector<double> values(positions.size());
  const auto median = [&](double Position::* coordinate) {
    std::ranges::transform(positions, values.begin(), coordinate);
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  };
  return {median(&Position::latitude), median(&Position::longitude)};
}

TravelMatrix EstimateTravelTimes(std::span<const Position> positions) {
  std::vector<std::array<double, 3>> points;
  for (const Position& position : positions) points.push_back(InSpace(position));
  const size_t size = points.size();
  TravelMatrix matrix{Size(points), std::vector<double>(size * size)};
  for (size_t from = 0; from < size; ++from) {
    for (size_t to = 0; to < from; ++to) {
      const auto [x, y, z] = points[from];
      // Over a day's drive, the chord is as long as the arc.
      const double km =
          kEarthRadiusKm * std::hypot(x - points[to][0], y - points[to][1], z - points[to][2]);
      matrix.seconds[from * size + to] = matrix.seconds[to * size + from] =
          kSecondsForOneKm * std::pow(km, kDistanceExponent);
    }
  }
  return matrix;
}

}  // namespace zoneroute
