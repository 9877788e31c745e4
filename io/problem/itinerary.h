#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "io/problem/table_problem.h"

namespace zoneroute {

// A table's rows, with one in front and one behind where the start and the end are not among them.
struct Itinerary {
  std::vector<StopRow> rows;  // All but the depots are stops. An added row has line 0.
  int start = 0;
  std::optional<int> end;
  std::vector<std::string> notices;  // On a start that was guessed, and on rows that are no stops.
};

// The start and the end are those of the options, or else the table's depots. Failing both, the
// start is guessed. `rows` must not be empty.
absl::StatusOr<Itinerary> FindEnds(std::vector<StopRow> rows,
                                   const std::optional<MatrixFile>& matrix,
                                   const TripOptions& options);

// The row of the matrix for each row of the itinerary: by labels, by the location column, or else
// by their order.
absl::StatusOr<std::vector<int>> MatchRows(const Itinerary& itinerary, const MatrixFile& matrix);

}  // namespace zoneroute
