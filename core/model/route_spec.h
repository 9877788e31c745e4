#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/stop.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

// One vehicle's work as a caller describes it, not yet checked. Mirrors the API's request.
struct RouteSpec {
  std::vector<Stop> stops;
  TravelMatrix travel_times;
  int start_location = 0;
  std::optional<int> end_location;  // Absent: back to the start, unless `open_end`.
  bool open_end = false;
  double departure_seconds = 0;
  double latest_end_seconds = kInfinity;
  std::string depot_id;
  std::vector<std::string> locked_stop_ids;  // Visited first, in this order.
};

}  // namespace zoneroute
