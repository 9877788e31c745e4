#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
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
  Location location{};  // Stops may share one.
  std::string zone_id;  // Blank for a stop with no zone.
  std::optional<Position> position;
  double service_seconds = 0;
  TimeWindow window;

  // These matter only where stops may be left out.
  double prize = 1;
  double load = 0;
  bool required = false;
};

// A place in a problem's list of stops.
enum StopIndex : int;

// Some of a problem's stops: in the order of their visits, where they make a route.
using StopOrder = std::vector<StopIndex>;

// For messages: stop "<id>".
inline std::string NameOf(const Stop& stop) { return "stop " + Quoted(stop.id); }

}  // namespace zoneroute
