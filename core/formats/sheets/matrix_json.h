#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/formats/json_stream.h"
#include "core/formats/sheets/matrix_file.h"

namespace zoneroute {

// The answer of OSRM's table service, or its array of rows alone.
absl::StatusOr<MatrixFile> ParseOsrmTable(std::string_view text);

// An array of rows of seconds, where null is no road. Errors begin with `path`.
absl::StatusOr<TravelMatrix> ReadJsonMatrix(const JsonValue& rows, std::string_view path);

// [longitude, latitude], as OSRM, VROOM and GeoJSON have it.
std::optional<Position> ReadJsonPosition(const JsonValue& value);

}  // namespace zoneroute
