#include "client/output/layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/model/travel/position.h"

namespace zoneroute {
namespace {

// The longest time that is not a mark for a closed road, such as 999999. Any two places have a
// third within the median time of both, so no real trip is much over twice the greatest median.
double LongestTrip(const v1::TravelTimes& times) {
  double greatest_median = 0;
  for (auto first = times.seconds().begin(); first != times.seconds().end();
       first += times.size()) {
    std::vector<double> row(first, first + times.size());
    const auto median = row.begin() + times.size() / 2;
    std::ranges::nth_element(row, median);
    greatest_median = std::max(greatest_median, *median);
  }
  double longest = 0;
  for (const double cell : times.seconds()) {
    if (cell != kInfinity && cell <= 3 * greatest_median) longest = std::max(longest, cell);
  }
  return longest;
}

// FastMap (Faloutsos and Lin, 1995): each axis runs between two places that lie far apart.
std::vector<Point> Embed(const v1::TravelTimes& times) {
  const int size = times.size();
  const double longest = LongestTrip(times);
  std::vector<Point> points(size);
  for (double Point::* const axis : {&Point::x, &Point::y}) {
    const std::vector<Point> before = points;
    const auto squared = [&](int from, int to) {
      if (from == to) return 0.0;
      const double time =
          std::min({times.seconds(from * size + to), times.seconds(to * size + from), longest});
      return std::max(0.0, time * time - std::pow(before[from].x - before[to].x, 2));
    };
    const auto farthest_from = [&](int from) {
      return std::ranges::max(Sequence(size), {}, [&](int to) { return squared(from, to); });
    };
    const int first = farthest_from(0);
    const int second = farthest_from(first);
    const double span = squared(first, second);
    for (int place = 0; place < size && span > 0; ++place) {
      points[place].*axis =
          (squared(first, place) + span - squared(second, place)) / (2 * std::sqrt(span));
    }
  }
  return points;
}

}  // namespace

Layout::Layout(const Report& report) : report_(report) {
  std::vector<Position> positions;
  for (const auto& [id, stop] : report.stops) {
    if (const std::optional<Position> position = report.PositionOf(*stop))
      positions.push_back(*position);
  }
  is_map_ = !positions.empty() && positions.size() == report.stops.size();
  if (is_map_) {
    middle_ = MedianOf(positions);
  } else {
    points_ = Embed(*report.travel_times);
  }
}

Point Layout::PointOf(const v1::Stop& stop) const {
  return is_map_ ? Project(report_.PositionOf(stop).value_or(middle_)) : points_[stop.location()];
}

std::optional<Point> Layout::PointAt(std::optional<int> location) const {
  if (location && !is_map_) return points_[*location];
  const std::optional<Position> position = report_.PositionAt(location);
  return position ? std::optional(Project(*position)) : std::nullopt;
}

Point Layout::Project(const Position& position) const {
  constexpr double kMetresPerDegree = 111'195;
  const double narrowing = std::cos(middle_.latitude * std::numbers::pi / 180);
  return {
      kMetresPerDegree * narrowing * std::remainder(position.longitude - middle_.longitude, 360),
      kMetresPerDegree * (position.latitude - middle_.latitude)};
}

}  // namespace zoneroute
