#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/formats/amounts.h"
#include "core/formats/json_stream.h"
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

// An array of rows of seconds, where null is no road. Errors begin with `path`.
absl::StatusOr<TravelMatrix> ReadJsonMatrix(const JsonValue& rows, std::string_view path);

// [longitude, latitude], as OSRM, VROOM and GeoJSON have it.
std::optional<Position> ReadJsonPosition(const JsonValue& value);

// The rest is for the readers of each form.
absl::StatusOr<MatrixFile> ParseMatrixGrid(std::string_view text, std::optional<double> unit);
// A duration, or a word for no road.
absl::StatusOr<double> ParseTravelTime(std::string_view cell, double unit,
                                       const NumberStyle& style);
absl::Status CheckMatrixSize(size_t size);
// A title, a corner or a heading may be all that tells that the numbers are not seconds.
absl::Status RefuseOtherUnit(std::string_view words);

}  // namespace zoneroute
