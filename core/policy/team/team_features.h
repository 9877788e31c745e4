#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/grid.h"
#include "core/model/problem.h"

namespace zoneroute {

// Attention grows with the square of the stops.
inline constexpr int kMaxTeamPolicyStops = 500;

// So does each step of each tour, so that larger problems allow fewer samples. From 0 to 128.
inline int MostTeamSamples(int stop_count, int vehicle_count) {
  constexpr int kMostCells = 2'000'000;
  const int nodes = std::max(1, stop_count + 2 * vehicle_count);
  return std::clamp(kMostCells / nodes / nodes - 1, 0, 128);
}

inline constexpr int kTeamNodeFeatures = 12;

// Rows of TeamFeatures::sites.
enum SiteRow : uint8_t { kPrize, kOpens, kCloses, kLoad, kSiteRowCount };

// The feature set kTeamFeatureSet: a problem as the network sees it, from the matrix alone. Times
// are shares of the longest shift, on its PlanClock; prizes are multiples of the mean; and loads
// are shares of the greatest capacity. So the caller's units do not matter.
//
// Nodes are the stops, and then a start and an end for each vehicle.
struct TeamFeatures {
  int stop_count = 0;
  float spacing = 0;  // The usual time from a stop to a near one.
  bool has_windows = false;
  bool has_capacities = false;
  Grid<float> nodes;  // [nodes, kTeamNodeFeatures]
  Grid<float> legs;   // [nodes, nodes], with the service at the origin. 0 between starts and ends.
  // [kSiteRowCount, nodes]. A start opens at the departure and holds the capacity as its load, and
  // an end closes with the shift.
  Grid<float> sites;
};

TeamFeatures ComputeTeamFeatures(const Problem& problem);

}  // namespace zoneroute
