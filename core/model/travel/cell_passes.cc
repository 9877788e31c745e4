#include "core/model/travel/cell_passes.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>

#include "core/base/vectorised.h"
#include "core/model/travel/travel_matrix.h"

namespace zoneroute {
namespace {

// A compiler may not reorder floating-point steps, so this keeps several results side by side. It
// is inlined so that it takes its caller's instruction set.
template <typename Combine, typename Map>
[[gnu::always_inline]] inline double Reduce(std::span<const double> cells, double neutral,
                                            Combine combine, Map map) {
  constexpr size_t kLanes = 8;
  std::array<double, kLanes> lanes;
  lanes.fill(neutral);
  for (; cells.size() >= kLanes; cells = cells.subspan(kLanes)) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < kLanes; ++lane)
      lanes[lane] = combine(lanes[lane], map(cells[lane]));
  }
  for (const double cell : cells) neutral = combine(neutral, map(cell));
  return std::accumulate(lanes.begin(), lanes.end(), neutral, combine);
}

constexpr auto kLesser = [](double a, double b) { return a < b ? a : b; };
constexpr auto kGreater = [](double a, double b) { return a > b ? a : b; };

double IfRoad(double cell, double value) { return cell == kInfinity ? 0 : value; }

}  // namespace

ZR_VECTORISED int64_t CountInvalidCells(std::span<const double> cells, double most) {
  int64_t count = 0;
  for (const double cell : cells) {
    const double finite = IfRoad(cell, cell);
    count += 1 - (finite >= 0 ? 1 : 0) * (finite <= most ? 1 : 0);
  }
  return count;
}

ZR_VECTORISED int64_t CountMissingRoads(std::span<const double> cells) {
  return std::ranges::count(cells, kInfinity);
}

ZR_VECTORISED double LongestRoad(std::span<const double> cells) {
  return Reduce(cells, 0, kGreater, [](double cell) { return IfRoad(cell, cell); });
}

ZR_VECTORISED double ShortestRoad(std::span<const double> cells) {
  return Reduce(cells, kInfinity, kLesser, std::identity());
}

ZR_VECTORISED Moments MomentsOf(std::span<const double> cells, double most, double centre) {
  const auto distance = [=](double cell) { return kLesser(cell, most) - centre; };
  return {Reduce(cells, 0, std::plus(), distance), Reduce(cells, 0, std::plus(), [=](double cell) {
            return distance(cell) * distance(cell);
          })};
}

ZR_VECTORISED void AddToColumns(std::span<const double> row, double bound, std::span<double> least,
                                std::span<double> sums, std::span<double> counts) {
  for (size_t column = 0; column < row.size(); ++column) {
    const double cell = row[column] < bound ? row[column] : kInfinity;
    least[column] = kLesser(least[column], cell);
    sums[column] += IfRoad(cell, cell);
    counts[column] += IfRoad(cell, 1);
  }
}

}  // namespace zoneroute
