#pragma once

#include <cstdint>
#include <span>

namespace zoneroute {

// Vectorised passes over cells of a travel matrix. Every CPU gives the same bits.

// Those that are neither from 0 to `most`, nor kInfinity. NaN is among them.
int64_t CountInvalidCells(std::span<const double> cells, double most);

// The rest take only valid cells.

int64_t CountMissingRoads(std::span<const double> cells);

// The largest finite cell, or 0.
double LongestRoad(std::span<const double> cells);

// The smallest cell, or kInfinity.
double ShortestRoad(std::span<const double> cells);

// The sums of each cell's distance from `centre`, and of its square. A cell counts as `most` at
// most.
struct Moments {
  double sum = 0;
  double squares = 0;
};
Moments MomentsOf(std::span<const double> cells, double most, double centre);

// Folds one more row into each column's least, sum and count of the cells that are under
// `bound`.
void AddToColumns(std::span<const double> row, double bound, std::span<double> least,
                  std::span<double> sums, std::span<double> counts);

}  // namespace zoneroute
