#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

#include "io/problem/table_problem.h"

namespace zoneroute {

// A table's rows, with more in front and behind for the starts and ends that are not among them.
struct Itinerary {
  std::vector<StopRow> rows;  // All but the depots are stops. An added row has line 0.
  int start = 0;
  std::optional<int> end;
  absl::flat_hash_map<std::string, int> places;  // By the fleet's text for a start or an end.
  std::vector<std::string> notices;  // On a start that was guessed, and on rows that are no stops.
};

// The start and the end are those of the options, or else the table's depots that no vehicle of
// the fleet names. Failing both, the start is the fleet's first place, or is guessed. `rows` must
// not be empty.
absl::StatusOr<Itinerary> FindEnds(std::vector<StopRow> rows,
                                   const std::optional<MatrixFile>& matrix,
                                   const TripOptions& options);

// The row of the matrix for each row of the itinerary: by labels, by the location column, or else
// by their order.
absl::StatusOr<std::vector<int>> MatchRows(const Itinerary& itinerary, const MatrixFile& matrix);

}  // namespace zoneroute
