#include "core/model/travel/travel_estimate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

constexpr double kSecondsForOneKm = 240;
constexpr double kDistanceExponent = 0.7;

}  // namespace

TravelEstimate::TravelEstimate(std::vector<Position> positions, std::optional<double> km_per_hour)
    : positions_(std::move(positions)), points_(positions_.size()), km_per_hour_(km_per_hour) {
  std::ranges::transform(positions_, points_.begin(), InSpace);
}

double TravelEstimate::SecondsFor(double km) const {
  return km_per_hour_ ? 3600 * km / *km_per_hour_
                      : kSecondsForOneKm * std::pow(km, kDistanceExponent);
}

double TravelEstimate::Seconds(int from, int to) const { return SecondsFor(Kilometres(from, to)); }

double TravelEstimate::MostSeconds() const {
  double radius = 0;
  for (int place = 0; place < Size(points_); ++place)
    radius = std::max(radius, Kilometres(0, place));
  return SecondsFor(2 * radius);
}

std::string DescribeSpeed(std::optional<double> km_per_hour) {
  if (km_per_hour) return absl::StrCat(*km_per_hour, " km/h in a straight line");
  return "15 km/h in a straight line over 1 km, rising to 30 km/h over 10 km";
}

}  // namespace zoneroute
