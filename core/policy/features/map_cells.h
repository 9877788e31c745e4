#pragma once

#include <array>
#include <cstdint>

#include "core/model/stop.h"

namespace zoneroute {

// A square of about 400 m. Zone ids drift from week to week, but places stay where they are.
struct MapCell {
  int32_t row = 0;
  int32_t column = 0;
};

struct WeightedCell {
  MapCell cell;
  float weight = 0;
};

MapCell CellAt(const Position& position);

// The four cells nearest to `position`, with bilinear weights that sum to 1.
std::array<WeightedCell, 4> CellsAround(const Position& position);

}  // namespace zoneroute
