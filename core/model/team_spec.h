#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/stop.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

struct Vehicle {
  std::string id;  // May be blank.
  int start_location = 0;
  std::optional<int> end_location;  // Absent: back to the start, unless `open_end`.
  bool open_end = false;
  double departure_seconds = 0;
  double shift_seconds = 0;  // From departure to the end.
  double capacity = kInfinity;
};

// A fleet and more work than it may manage, as a caller describes them, not yet checked. Mirrors
// the API's request.
struct TeamSpec {
  std::vector<Stop> stops;
  TravelMatrix travel_times;
  std::vector<Vehicle> vehicles;
};

}  // namespace zoneroute
