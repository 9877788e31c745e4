#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

#include "io/matrix/matrix_file.h"
#include "io/text/json_stream.h"

namespace zoneroute {

// A routing engine's answer, a frame that pandas saved with orient="split", or an array of rows.
// Only the last two may have a `unit` other than the second. docs/matrices.md lists the engines.
absl::StatusOr<MatrixFile> ParseMatrixJson(std::string_view text, std::optional<double> unit);

// An array of rows of times, where null is no road. Errors begin with `path`.
absl::StatusOr<TravelMatrix> ReadJsonMatrix(const JsonValue& rows, std::string_view path,
                                            double unit = 1);

// [longitude, latitude], as OSRM, VROOM and GeoJSON have it. An altitude may follow.
std::optional<Position> ReadJsonPosition(const JsonValue& value);

}  // namespace zoneroute
