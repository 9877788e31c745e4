#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/stop.h"

namespace zoneroute {

// A place that one route or one depot's fleet visits.
struct Place {
  Position position;
  bool is_depot = false;
};

struct FarPosition {
  int index = 0;      // Among the places.
  int reference = 0;  // The place in the middle of the others, from which it is measured.
  double km = 0;
  std::string slip;  // A clause on the mistake that would explain it, or blank.

  // A phrase to follow the place's name. It ends with the flag that accepts it.
  std::string Describe(std::string_view reference_name) const;
};

// Finds the positions that are likely to be mistakes. A position is one if it lies far outside the
// rest, and swapping its coordinates or changing a sign would put it among them. With no such
// explanation it must be further than a vehicle would plausibly go. The rest may be any half of the
// places, so several mistakes do not hide each other.
std::vector<FarPosition> FindFarPositions(std::span<const Place> places);

}  // namespace zoneroute
