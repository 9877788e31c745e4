#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

#include "core/formats/cell_values.h"
#include "core/formats/table.h"
#include "core/model/stop.h"

namespace zoneroute {

struct StopRow {
  int line = 0;
  Stop stop;  // With no location yet. Its window counts from midnight.
  std::string name;
  std::string location;  // Its row in a matrix, where the table says.
  bool is_depot = false;
  bool is_end = false;  // Of a depot.
};

struct StopTable {
  std::vector<StopRow> rows;
  std::string depot_id;
  std::optional<double> departure_seconds;  // The one that was given, on the windows' clock.
  absl::flat_hash_map<std::string, std::string> headings;  // By the path of a Stop's field.
  std::vector<std::string> unused_headings;
};

struct StopTableOptions {
  DateOrder date_order = DateOrder::kUnknown;
  std::optional<Moment> departure;
  bool for_team = false;    // Otherwise prizes, loads and the like are not read.
  bool has_matrix = false;  // Otherwise every row needs a position.
};

// docs/files.md lists the columns. Errors name the line and the column.
absl::StatusOr<StopTable> ParseStopTable(std::string text, const StopTableOptions& options);

// The first of these that a table has holds its stops' ids.
std::vector<Table::Column> IdColumns();

// Whether an id or a type is a word such as "Depot", or such as "Total".
bool MeansDepot(std::string_view word);
bool MeansTotal(std::string_view word);

}  // namespace zoneroute
