#include "core/synthetic/streets.h"

#include <cmath>
#include <functional>
#include <queue>

#include "core/base/ranges.h"

namespace zoneroute {

Streets::Streets(int side, Random& random, double detour_share)
    : side_(side), exits_(static_cast<size_t>(side) * side), seconds_from_(exits_.size()) {
  for (int line = 0; line < side; ++line) {
    AddStreet(line * side, 1, line, detour_share, random);
    AddStreet(line, side, line, detour_share, random);
  }
}

// The outer streets are two-way, so that every corner can be reached and left.
void Streets::AddStreet(int first, int stride, int line, double detour_share, Random& random) {
  const bool main_road = line % 5 == 0 || line == side_ - 1;
  const bool one_way = !main_road && random.Chance(0.35);
  const bool forward = random.Chance(0.5);
  for (int corner = first; corner < first + stride * (side_ - 1); corner += stride) {
    double seconds = kMetresPerStreet / (main_road ? 10 : 5) * random.Uniform(0.8, 1.5);
    if (detour_share > 0 && random.Chance(main_road ? detour_share / 4 : detour_share))
      seconds *= 10;
    if (!one_way || forward) exits_[corner].emplace_back(seconds, corner + stride);
    if (!one_way || !forward) exits_[corner + stride].emplace_back(seconds, corner);
  }
}

const std::vector<double>& Streets::SecondsFrom(int source) const {
  std::vector<double>& seconds = seconds_from_[source];
  if (!seconds.empty()) return seconds;
  seconds.assign(exits_.size(), kInfinity);
  using Reached = std::pair<double, int>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
  queue.emplace(seconds[source] = 0, source);
  while (!queue.empty()) {
    const auto [time, corner] = queue.top();
    queue.pop();
    if (time > seconds[corner]) continue;
    for (const auto& [leg, next] : exits_[corner]) {
      if (time + leg < seconds[next]) queue.emplace(seconds[next] = time + leg, next);
    }
  }
  return seconds;
}

TravelMatrix Streets::TravelTimes(std::span<const int> corners,
                                  std::span<const double> driveways) const {
  TravelMatrix matrix{.size = Size(corners)};
  for (int from = 0; from < matrix.size; ++from) {
    const std::vector<double>& seconds = SecondsFrom(corners[from]);
    for (int to = 0; to < matrix.size; ++to) {
      const double leg = driveways[from] + seconds[corners[to]] + driveways[to];
      matrix.seconds.push_back(from == to ? 0 : std::round(leg * 10) / 10);
    }
  }
  return matrix;
}

}  // namespace zoneroute
