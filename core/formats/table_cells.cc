#include "core/formats/table_cells.h"

#include <array>
#include <cmath>
#include <functional>

#include "absl/container/flat_hash_map.h"

#include "core/base/status_macros.h"
#include "core/formats/earth.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

absl::StatusOr<double> ParseDegrees(int most, std::string_view cell) {
  absl::StatusOr<double> degrees = ParseNumber(cell);
  if (!degrees.ok() || std::abs(*degrees) <= most) return degrees;
  return InvalidArgumentError(StrCat("is not from -", most, " to ", most));
}

}  // namespace

Table::Column StopColumn() { return {"stop", "stop_id", "id"}; }
Table::Column DepotColumn() {
  return {"depot", "depot_id", "depot_code", "station", "station_id", "station_code", "hub"};
}
Table::Column ZoneColumn() { return {"zone", "zone_id", "zone_code"}; }
Table::Column LatitudeColumn() { return {"latitude", "lat"}; }
Table::Column LongitudeColumn() { return {"longitude", "lng", "lon", "long"}; }
Table::Column SequenceColumn() {
  return {"sequence", "seq", "sequence_number", "sequence_no", "stop_sequence", "stop_order"};
}
Table::Column DeliveryTimeColumn() {
  return {"time", "delivery_time", "delivered_at", "arrival_time", "timestamp"};
}

absl::StatusOr<std::string> ParseId(std::string_view cell) {
  if (cell.size() <= kMaxIdBytes) return std::string(cell);
  return InvalidArgumentError(StrCat("is longer than ", kMaxIdBytes, " bytes"));
}

bool IsIdOfDepot(std::string_view stop, std::string_view depot) {
  return FoldId(stop) == FoldId(depot) && !ParseNumber(stop).ok();
}

absl::StatusOr<Position> ReadPosition(const Table& table, const Table::Row& row, int latitude,
                                      int longitude) {
  Position position;
  ZR_ASSIGN_OR_RETURN(position.latitude, ReadCell(table, row, latitude,
                                                  std::bind_front(ParseDegrees, kLatitudeLimit)));
  ZR_ASSIGN_OR_RETURN(position.longitude, ReadCell(table, row, longitude,
                                                   std::bind_front(ParseDegrees, kLongitudeLimit)));
  if (position.latitude != 0 || position.longitude != 0) return position;
  return InvalidArgumentError("the position is 0, 0, as of an address that was not found");
}

// By a vote, so that one slip of the finger is the row that gets the blame.
DateOrder OrderOfDates(const Table& table, std::initializer_list<int> columns, DateOrder given) {
  if (given != DateOrder::kUnknown) return given;
  std::array<int, 3> votes{};
  absl::flat_hash_map<int, std::string> last;
  table.ForEachRow([&](const Table::Row& row) {
    for (const int column : columns) {
      if (row.cells[column] != last[column])
        ++votes[static_cast<int>(OrderShownBy(last[column] = row.cells[column]))];
    }
  });
  const auto [unknown, day_first, month_first] = votes;
  if (day_first == month_first) return DateOrder::kUnknown;
  return day_first > month_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

}  // namespace zoneroute
