#include "core/synthetic/day_generator.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_format.h"

#include "core/base/random.h"
#include "core/base/ranges.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {
namespace {

constexpr Position kDepot = {47.62, -122.18};
constexpr double kMetresPerDegreeNorth = 111'320;
constexpr double kMetresPerDegreeEast = 75'000;
constexpr int kZonesPerSide = 6;  // Of a neighbourhood.
constexpr int kStopsPerNeighbourhood = 7 * kZonesPerSide * kZonesPerSide;
constexpr double kMetresApart = 1500;

struct Neighbourhood {
  double east = 0;
  double north = 0;
  double angle = 0;
  double zone_metres = 0;
};

// They lie as a sunflower's seeds do, which is evenly and in no rows.
std::vector<Neighbourhood> DrawNeighbourhoods(int count, Random& random) {
  constexpr double kGoldenAngle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
  std::vector<Neighbourhood> all;
  for (int index = 0; index < count; ++index) {
    const double radius = kMetresApart * std::sqrt(index + 1.0);
    all.push_back({radius * std::cos(kGoldenAngle * index), radius * std::sin(kGoldenAngle * index),
                   random.Uniform(0, std::numbers::pi), random.Uniform(170, 330)});
  }
  return all;
}

}  // namespace

GeneratedDay GenerateDay(int stop_count, uint64_t seed) {
  Random random(seed);
  const std::vector<Neighbourhood> town =
      DrawNeighbourhoods(std::max(1, stop_count / kStopsPerNeighbourhood), random);
  GeneratedDay day = {kDepot};
  for (int number = 1; number <= stop_count; ++number) {
    const int index = random.Below(Size(town));
    const Neighbourhood& area = town[index];
    const int zone = random.Below(kZonesPerSide * kZonesPerSide);
    const int row = zone / kZonesPerSide;
    const auto offset = [&](int cell) {
      return (cell + random.Uniform(0.08, 0.92) - kZonesPerSide / 2.0) * area.zone_metres;
    };
    const double along = offset(Snake(zone, kZonesPerSide));
    const double across = offset(row);
    const double east = area.east + along * std::cos(area.angle) - across * std::sin(area.angle);
    const double north = area.north + along * std::sin(area.angle) + across * std::cos(area.angle);
    day.stops.push_back({.id = absl::StrFormat("S%05d", number),
                         .zone_id = SnakingZoneId(index * kZonesPerSide * kZonesPerSide + zone),
                         .position = Position{kDepot.latitude + north / kMetresPerDegreeNorth,
                                              kDepot.longitude + east / kMetresPerDegreeEast},
                         .service_seconds = 1.0 * random.Between(60, 160)});
  }
  return day;
}

}  // namespace zoneroute
