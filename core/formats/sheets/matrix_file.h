#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/model/stop.h"

namespace zoneroute {

struct MatrixFile {
  // Where OSRM put a place on its map, and how far it moved it to reach a road.
  struct Waypoint {
    Position position;
    double moved_km = 0;
  };

  TravelMatrix times;
  std::vector<std::string> labels;  // Distinct, and one for each row; or none.
  std::vector<Waypoint> waypoints;  // One for each row, or none.
  bool unit_is_assumed = false;
};

// Takes the answer of OSRM's table service, a JSON array of rows, a CSV grid with or without
// labels, or a CSV list of origin, destination and time. `unit` is the seconds in a plain number of
// a CSV.
absl::StatusOr<MatrixFile> ParseMatrixFile(const std::string& text, std::optional<double> unit);

}  // namespace zoneroute
