#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/model/stop.h"

namespace zoneroute {

struct MatrixFile {
  // Where a routing engine put a place on its map.
  struct Waypoint {
    Position position;
    std::optional<double> moved_km;  // To reach a road. Not all engines tell.
  };

  TravelMatrix times;
  std::vector<std::string> labels;  // Distinct, and one for each row; or none.
  std::vector<Waypoint> waypoints;  // One for each row, or none.
  bool unit_is_assumed = false;
  std::vector<std::string> notices;  // Sentences on what was ignored or assumed.
};

// Takes a routing engine's JSON, a JSON array of rows, a CSV grid with or without labels, or a CSV
// list of origin, destination and time. `unit` is the seconds in a plain number.
absl::StatusOr<MatrixFile> ParseMatrixFile(const std::string& text, std::optional<double> unit);

}  // namespace zoneroute
