#include "core/synthetic/route_generator.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_format.h"

#include "core/base/random.h"
#include "core/base/ranges.h"
#include "core/synthetic/streets.h"

namespace zoneroute {
namespace {

constexpr int kStopsPerZone = 7;
constexpr int kCornersPerZoneSide = 4;
constexpr int kZonesPerBlock = 3;
constexpr int kBlocksPerDistrict = 4;
constexpr double kDeparture = 8 * 3600;
constexpr double kSecondsToDepot = 900;
constexpr Position kSouthWest = {47.66, -122.33};

double Rounded(double value, double per_unit) { return std::round(value * per_unit) / per_unit; }

}  // namespace

int Snake(int index, int period) {
  return (index / period) % 2 == 0 ? index % period : period - 1 - index % period;
}

std::string SnakingZoneId(int zone) {
  const int block = zone / kZonesPerBlock;
  return absl::StrFormat("B-%d.%d%c", 1 + block / kBlocksPerDistrict,
                         1 + Snake(zone, kZonesPerBlock), 'A' + Snake(block, kBlocksPerDistrict));
}

ProblemSpec GenerateRoute(int stop_count, uint64_t seed) {
  Random random(seed);
  const int zone_count = std::max(1, stop_count / kStopsPerZone);
  const int zones_per_side = static_cast<int>(std::ceil(std::sqrt(zone_count)));
  const Streets streets(zones_per_side * kCornersPerZoneSide, random);

  ProblemSpec spec{.vehicles = {{.departure_seconds = kDeparture}}, .depot_id = "EXAMPLE"};
  std::vector<int> corners = {0};  // By location. The depot's road joins the grid at corner 0.
  std::vector<double> driveways = {kSecondsToDepot};
  for (int location = 1; location <= stop_count; ++location) {
    const int zone = random.Below(zone_count);
    const int row = zone / zones_per_side * kCornersPerZoneSide + random.Below(kCornersPerZoneSide);
    const int column =
        Snake(zone, zones_per_side) * kCornersPerZoneSide + random.Below(kCornersPerZoneSide);
    corners.push_back(streets.CornerAt(row, column));
    driveways.push_back(random.Uniform(2, 12));
    const double north = (row + random.Uniform(-0.3, 0.3)) * kMetresPerStreet;
    const double east = (column + random.Uniform(-0.3, 0.3)) * kMetresPerStreet;
    spec.stops.push_back({.id = absl::StrFormat("S%03d", location),
                          .location = Location{location},
                          .zone_id = SnakingZoneId(zone),
                          .position = Position{Rounded(kSouthWest.latitude + north / 111'320, 1e6),
                                               Rounded(kSouthWest.longitude + east / 75'000, 1e6)},
                          .service_seconds = Rounded(random.Uniform(40, 140), 1)});
  }

  spec.travel_times = streets.TravelTimes(corners, driveways);
  return spec;
}

ProblemSpec GenerateBusyDay(int stop_count, int vehicle_count, uint64_t seed) {
  ProblemSpec spec = GenerateRoute(stop_count, seed);
  spec.kind = ProblemKind::kFleet;
  spec.vehicles.clear();
  Random random(seed);
  for (Stop& stop : spec.stops) stop.prize = random.Between(1, 9);
  const double work = 90.0 * stop_count / vehicle_count;
  for (int vehicle = 1; vehicle <= vehicle_count; ++vehicle) {
    spec.vehicles.push_back({.id = absl::StrFormat("van-%d", vehicle),
                             .departure_seconds = kDeparture,
                             .shift_seconds = std::round(2 * kSecondsToDepot + 300 + work)});
  }
  return spec;
}

}  // namespace zoneroute
