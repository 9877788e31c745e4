#include "core/model/geometry/positions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "absl/strings/str_cat.h"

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

// Over a day's drive, the chord is as long as the arc.
double ChordKm(const std::array<double, 3>& from, const std::array<double, 3>& to) {
  return kEarthRadiusKm * std::hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

}  // namespace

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

double KilometresBetween(const Position& from, const Position& to) {
  return ChordKm(InSpace(from), InSpace(to));
}

TravelMatrix EstimateTravelTimes(std::span<const Position> positions,
                                 std::optional<double> km_per_hour) {
  std::vector<std::array<double, 3>> points;
  for (const Position& position : positions) points.push_back(InSpace(position));
  const size_t size = points.size();
  TravelMatrix matrix{Size(points), std::vector<double>(size * size)};
  for (size_t from = 0; from < size; ++from) {
    for (size_t to = 0; to < from; ++to) {
      const double km = ChordKm(points[from], points[to]);
      matrix.seconds[from * size + to] = matrix.seconds[to * size + from] =
          km_per_hour ? 3600 * km / *km_per_hour
                      : kSecondsForOneKm * std::pow(km, kDistanceExponent);
    }
  }
  return matrix;
}

std::string DescribeSpeed(std::optional<double> km_per_hour) {
  if (km_per_hour) return absl::StrCat(*km_per_hour, " km/h in a straight line");
  return "15 km/h in a straight line over 1 km, rising to 30 km/h over 10 km";
}

}  // namespace zoneroute
