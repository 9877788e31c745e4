#pragma once

#include <optional>
#include <string>

#include "core/model/travel_matrix.h"

namespace zoneroute {

// In degrees, WGS 84.
struct Position {
  double latitude = 0;
  double longitude = 0;
};

// Bounds on the start of service.
struct TimeWindow {
  double earliest_seconds = -kInfinity;
  double latest_seconds = kInfinity;
};

struct Stop {
  std::string id;
  int location = 0;     // A row of the matrix. Stops may share one.
  std::string zone_id;  // Blank for a stop with no zone.
  std::optional<Position> position;
  double service_seconds = 0;
  TimeWindow window;
};

}  // namespace zoneroute
