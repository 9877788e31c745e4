#include "core/policy/features/map_cells.h"

#include <cmath>
#include <numbers>

namespace zoneroute {
namespace {

constexpr double kCellsPerDegree = 111'320.0 / 400;

double RowOf(const Position& position) { return position.latitude * kCellsPerDegree; }

// Each row has its own width in degrees, which keeps cells square at any latitude.
double ColumnOf(const Position& position, double row) {
  const double latitude = row / kCellsPerDegree * std::numbers::pi / 180;
  return position.longitude * kCellsPerDegree * std::cos(latitude);
}

}  // namespace

MapCell CellAt(const Position& position) {
  const double row = std::round(RowOf(position));
  return {static_cast<int32_t>(row), static_cast<int32_t>(std::round(ColumnOf(position, row)))};
}

std::array<WeightedCell, 4> CellsAround(const Position& position) {
  std::array<WeightedCell, 4> cells;
  const double y = RowOf(position);
  for (int corner = 0; corner < 4; ++corner) {
    const double row = std::floor(y) + (corner >> 1);
    const double x = ColumnOf(position, row);
    const double column = std::floor(x) + (corner & 1);
    cells[corner] = {{static_cast<int32_t>(row), static_cast<int32_t>(column)},
                     static_cast<float>((1 - std::abs(y - row)) * (1 - std::abs(x - column)))};
  }
  return cells;
}

}  // namespace zoneroute
