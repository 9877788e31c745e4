#include "core/training/route_generator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"

#include "core/base/random.h"
#include "core/base/ranges.h"

namespace zoneroute {
namespace {

constexpr int kStopsPerZone = 7;
constexpr int kCornersPerZoneSide = 4;
constexpr int kZonesPerBlock = 3;
constexpr int kBlocksPerDistrict = 4;
constexpr double kMetresPerStreet = 110;
constexpr double kSecondsToDepot = 900;
constexpr Position kSouthWest = {47.66, -122.33};

// A square grid of corners, numbered row by row.
class Streets {
 public:
  Streets(int side, Random& random) : side_(side), exits_(static_cast<size_t>(side) * side) {
    for (int line = 0; line < side; ++line) {
      AddStreet(line * side, 1, line, random);
      AddStreet(line, side, line, random);
    }
  }

  std::vector<double> SecondsFrom(int source) const {
    std::vector<double> seconds(exits_.size(), kInfinity);
    using Reached = std::pair<double, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
    queue.emplace(0, source);
    while (!queue.empty()) {
      const auto [time, corner] = queue.top();
      queue.pop();
      if (seconds[corner] != kInfinity) continue;
      seconds[corner] = time;
      for (const auto& [leg, next] : exits_[corner]) queue.emplace(time + leg, next);
    }
    return seconds;
  }

 private:
  // The outer streets are two-way, so that every corner can be reached and left.
  void AddStreet(int first, int stride, int line, Random& random) {
    const bool main_road = line % 5 == 0 || line == side_ - 1;
    const bool one_way = !main_road && random.Chance(0.35);
    const bool forward = random.Chance(0.5);
    for (int corner = first; corner < first + stride * (side_ - 1); corner += stride) {
      const double seconds = kMetresPerStreet / (main_road ? 10 : 5) * random.Uniform(0.8, 1.5);
      if (!one_way || forward) exits_[corner].emplace_back(seconds, corner + stride);
      if (!one_way || !forward) exits_[corner + stride].emplace_back(seconds, corner);
    }
  }

  int side_;
  std::vector<std::vector<std::pair<double, int>>> exits_;
};

// Counts 0, 1, 2, 2, 1, 0, 0, 1, ... for a period of 3.
int Snake(int index, int period) {
  return (index / period) % 2 == 0 ? index % period : period - 1 - index % period;
}

std::string ZoneId(int zone) {
  const int block = zone / kZonesPerBlock;
  return absl::StrFormat("B-%d.%d%c", 1 + block / kBlocksPerDistrict,
                         1 + Snake(zone, kZonesPerBlock), 'A' + Snake(block, kBlocksPerDistrict));
}

double Rounded(double value, double per_unit) { return std::round(value * per_unit) / per_unit; }

}  // namespace

RouteSpec GenerateRoute(int stop_count, uint64_t seed) {
  Random random(seed);
  const int zone_count = std::max(1, stop_count / kStopsPerZone);
  const int zones_per_side = static_cast<int>(std::ceil(std::sqrt(zone_count)));
  const int side = zones_per_side * kCornersPerZoneSide;
  const Streets streets(side, random);

  RouteSpec spec{.departure_seconds = 8 * 3600, .depot_id = "EXAMPLE"};
  std::vector<int> corners = {0};  // By location. The depot's road joins the grid at corner 0.
  std::vector<double> driveways = {kSecondsToDepot};
  for (int location = 1; location <= stop_count; ++location) {
    const int zone = random.Below(zone_count);
    const int row = zone / zones_per_side * kCornersPerZoneSide + random.Below(kCornersPerZoneSide);
    const int column =
        Snake(zone, zones_per_side) * kCornersPerZoneSide + random.Below(kCornersPerZoneSide);
    corners.push_back(row * side + column);
    driveways.push_back(random.Uniform(2, 12));
    const double north = (row + random.Uniform(-0.3, 0.3)) * kMetresPerStreet;
    const double east = (column + random.Uniform(-0.3, 0.3)) * kMetresPerStreet;
    spec.stops.push_back({.id = absl::StrFormat("S%03d", location),
                          .location = location,
                          .zone_id = ZoneId(zone),
                          .position = Position{Rounded(kSouthWest.latitude + north / 111'320, 1e6),
                                               Rounded(kSouthWest.longitude + east / 75'000, 1e6)},
                          .service_seconds = Rounded(random.Uniform(40, 140), 1)});
  }

  spec.travel_times.size = Size(corners);
  for (int from = 0; from < Size(corners); ++from) {
    const std::vector<double> seconds = streets.SecondsFrom(corners[from]);
    for (int to = 0; to < Size(corners); ++to) {
      const double leg = driveways[from] + seconds[corners[to]] + driveways[to];
      spec.travel_times.seconds.push_back(from == to ? 0 : Rounded(leg, 10));
    }
  }
  return spec;
}

}  // namespace zoneroute
