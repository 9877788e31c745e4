#include "core/planner/zones/clusters.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

namespace zoneroute {
namespace {

// A missing road counts as a very long one, so that sums and differences stay numbers.
double Distance(const Problem& problem, StopIndex from, StopIndex to) {
  return std::min(problem.SecondsBetween(from, to), kMaxDurationSeconds);
}

}  // namespace

StopIndex MedoidOf(const Problem& problem, const StopOrder& stops) {
  constexpr int kMostMeasured = 24;
  const int stride = 1 + Size(stops) / kMostMeasured;
  std::pair best(kInfinity, stops.front());
  for (const StopIndex stop : stops) {
    double sum = 0;
    for (int other = 0; other < Size(stops); other += stride)
      sum += Distance(problem, stop, stops[other]);
    best = std::min(best, {sum, stop});
  }
  return best.second;
}

std::array<StopOrder, 2> HalvesBy(StopOrder stops, const std::function<double(StopIndex)>& key) {
  std::vector<std::pair<double, StopIndex>> ranked;
  for (const StopIndex stop : stops) ranked.emplace_back(key(stop), stop);
  std::ranges::sort(ranked);
  std::ranges::transform(ranked, stops.begin(), &std::pair<double, StopIndex>::second);
  const int cut = std::ranges::min(Sequence(Size(stops) - 1, 1), {}, [&](int place) {
    return std::pair(ranked[place - 1].first == ranked[place].first,
                     std::abs(2 * place - Size(stops)));
  });
  return {StopOrder(stops.begin(), stops.begin() + cut),
          StopOrder(stops.begin() + cut, stops.end())};
}

std::array<StopOrder, 2> HalvesByPlace(const Problem& problem, StopOrder stops) {
  const auto furthest_from = [&](StopIndex from) {
    return std::ranges::max(stops, {}, [&](StopIndex to) { return Distance(problem, from, to); });
  };
  const StopIndex one = furthest_from(stops.front());
  const StopIndex other = furthest_from(one);
  return HalvesBy(std::move(stops), [&](StopIndex stop) {
    return Distance(problem, one, stop) - Distance(problem, other, stop);
  });
}

}  // namespace zoneroute
