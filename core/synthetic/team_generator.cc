#include "core/synthetic/team_generator.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "absl/strings/str_format.h"

#include "core/base/ranges.h"
#include "core/model/travel/plane.h"
#include "core/synthetic/streets.h"

namespace zoneroute {
namespace {

constexpr int kTerminals = 2;  // The first locations: a start, and another end.

// In the unit square.
std::vector<Point> DrawPoints(int count, Random& random) {
  const auto anywhere = [&] { return Point{random.Unit(), random.Unit()}; };
  std::vector<Point> centres(random.Chance(0.25) ? random.Between(3, 8) : 0);
  std::ranges::generate(centres, anywhere);
  std::vector<Point> points(count);
  std::ranges::generate(points, anywhere);
  for (int index = kTerminals; index < count && !centres.empty(); ++index) {
    const Point& centre = centres[random.Below(Size(centres))];
    Point& point = points[index];
    point = {std::lerp(centre.x, point.x, 0.25), std::lerp(centre.y, point.y, 0.25)};
  }
  return points;
}

TravelMatrix OnStreets(const std::vector<Point>& points, Random& random) {
  const int side = random.Between(8, 16);
  std::vector<int> corners;
  std::vector<double> driveways;
  for (const auto& [x, y] : points) {
    corners.push_back(static_cast<int>(y * side) * side + static_cast<int>(x * side));
    driveways.push_back(random.Uniform(2, 12));
  }
  if (random.Chance(0.3)) driveways[0] = random.Uniform(0, 8 * side);  // A depot out of town.
  TravelMatrix matrix = Streets(side, random).TravelTimes(corners, driveways);
  // Measured times are noisy, and so break the triangle inequality.
  const double noise = random.Uniform(0, 0.25);
  for (double& leg : matrix.seconds) leg *= random.Uniform(1 - noise, 1 + noise);
  return matrix;
}

void DrawPrizes(ProblemSpec& spec, Random& random) {
  const auto way_out = [&](const Stop& stop) {
    return spec.travel_times.Leg(Location(), stop.location);
  };
  double farthest = 0;
  for (const Stop& stop : spec.stops) farthest = std::max(farthest, way_out(stop));
  const double kind = random.Unit();
  if (kind < 0.15) return;
  for (Stop& stop : spec.stops) {
    stop.prize = 1 + std::floor(99 * (kind < 0.3 ? way_out(stop) / farthest : random.Unit()));
  }
}

void DrawWindows(ProblemSpec& spec, double shift, Random& random) {
  const double share = random.Uniform(0.2, 1);
  for (Stop& stop : spec.stops) {
    if (!random.Chance(share)) continue;
    const double middle = random.Uniform(0.1, 0.9) * shift;
    const double half = random.Uniform(0.05, 0.25) * shift;
    stop.window = {middle - half, middle + half};
  }
}

}  // namespace

ProblemSpec GenerateTeam(int stop_count, int vehicle_count, Random& random) {
  const std::vector<Point> points = DrawPoints(stop_count + kTerminals, random);
  ProblemSpec spec{
      .kind = ProblemKind::kFleet,
      .travel_times = random.Chance(0.35) ? OnStreets(points, random) : EuclideanMatrix(points)};
  const TravelMatrix& matrix = spec.travel_times;
  const double mean_leg =
      std::reduce(matrix.seconds.begin(), matrix.seconds.end()) / Size(matrix.seconds);
  const double mean_service = random.Chance(0.3) ? random.Uniform(0, 0.3) * mean_leg : 0;
  for (int location = kTerminals; location < matrix.size; ++location) {
    spec.stops.push_back({.id = absl::StrFormat("S%04d", location),
                          .location = Location{location},
                          .service_seconds = mean_service * random.Uniform(0.5, 1.5)});
  }
  DrawPrizes(spec, random);

  Vehicle vehicle{.end_location = Location{random.Chance(0.25) ? 1 : 0}};
  // Larger fleets get shorter shifts, so that most problems hold more work than fits.
  const double legs_in_shift = random.Uniform(2, 3 + 6.0 / vehicle_count);
  vehicle.shift_seconds = legs_in_shift * (mean_leg + 2 * mean_service) +
                          matrix.Leg(Location(), vehicle.end_location.value_or(Location())) / 2;
  if (random.Chance(0.2)) DrawWindows(spec, vehicle.shift_seconds, random);
  if (random.Chance(0.1)) {
    for (Stop& stop : spec.stops) stop.load = random.Between(1, 9);
    vehicle.capacity = std::ceil(random.Uniform(1, 4) * stop_count / vehicle_count);
  }
  spec.ignore_waiting = true;  // The policy learns to collect prizes, and ties go to less travel.
  spec.vehicles.assign(vehicle_count, vehicle);
  return spec;
}

}  // namespace zoneroute
