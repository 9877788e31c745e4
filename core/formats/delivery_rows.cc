#include "core/formats/delivery_rows.h"

#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status_context.h"
#include "core/base/status_macros.h"
#include "core/formats/table.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

enum Column : uint8_t {
  kRoute,
  kDate,
  kDepot,
  kStop,
  kZone,
  kLatitude,
  kLongitude,
  kSequence,
  kTime,
  kDepotLatitude,
  kDepotLongitude,
};

const std::vector<Table::Column>& Columns() {
  static const std::vector<Table::Column> kColumns = {
      {"route", "route_id", "route_number", "tour", "tour_id", "trip", "trip_id"},
      {"date", "day", "delivery_date", "route_date"},
      {"depot", "depot_id", "depot_code", "station", "station_id", "station_code", "hub"},
      {"stop", "stop_id", "id"},
      {"zone", "zone_id", "zone_code"},
      {"latitude", "lat"},
      {"longitude", "lng", "lon", "long"},
      {"sequence", "seq", "sequence_number", "sequence_no", "stop_sequence", "stop_order"},
      {"time", "delivery_time", "delivered_at", "arrival_time", "timestamp"},
      {"depot_latitude", "depot_lat", "station_latitude", "station_lat"},
      {"depot_longitude", "depot_lng", "depot_lon", "station_longitude", "station_lng"},
  };
  return kColumns;
}

absl::Status CheckColumns(const Table& table) {
  for (const int column : {kRoute, kDate, kStop, kZone, kLatitude, kLongitude}) {
    ZR_RETURN_IF_ERROR(table.RequireAny({column}));
  }
  if (table.Has(kDepotLatitude)) ZR_RETURN_IF_ERROR(table.RequireAny({kDepotLongitude}));
  if (table.Has(kDepotLongitude)) ZR_RETURN_IF_ERROR(table.RequireAny({kDepotLatitude}));
  return table.RequireAny({kSequence, kTime});
}

// By a vote, so that one slip of the finger is the row that gets the blame.
DateOrder OrderOfDates(const Table& table) {
  std::array<int, 3> votes{};
  std::string last;
  table.ForEachRow([&](const Table::Row& row) {
    if (row.cells[kDate] != last) ++votes[static_cast<int>(OrderShownBy(last = row.cells[kDate]))];
  });
  const auto [unknown, day_first, month_first] = votes;
  if (day_first == month_first) return DateOrder::kUnknown;
  return day_first > month_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

// What `parse` makes of a cell that must not be blank. Errors name the column and the text.
template <typename Parse>
auto Cell(const Table::Row& row, Column column, Parse parse) -> decltype(parse("")) {
  const std::string_view name = Columns()[column].front();
  const std::string& text = row.cells[column];
  if (text.empty()) return InvalidArgumentError(StrCat("the ", name, " is blank"));
  auto value = parse(text);
  if (value.ok()) return value;
  return absl::Status(value.status().code(),
                      StrCat("the ", name, " ", Quoted(text), " ", value.status().message()));
}

absl::StatusOr<std::string> ParseId(std::string_view cell) {
  if (cell.size() <= kMaxIdBytes) return std::string(cell);
  return InvalidArgumentError(StrCat("is longer than ", kMaxIdBytes, " bytes"));
}

absl::StatusOr<double> ParseDegrees(int most, std::string_view cell) {
  absl::StatusOr<double> degrees = ParseNumber(cell);
  if (!degrees.ok() || std::abs(*degrees) <= most) return degrees;
  return InvalidArgumentError(StrCat("is not from -", most, " to ", most));
}

absl::StatusOr<Position> ReadPosition(const Table::Row& row, Column latitude, Column longitude) {
  Position position;
  ZR_ASSIGN_OR_RETURN(position.latitude, Cell(row, latitude, std::bind_front(ParseDegrees, 90)));
  ZR_ASSIGN_OR_RETURN(position.longitude, Cell(row, longitude, std::bind_front(ParseDegrees, 180)));
  if (position.latitude != 0 || position.longitude != 0) return position;
  return InvalidArgumentError("the position is 0, 0, as of an address that was not found");
}

absl::StatusOr<Delivery> ReadDelivery(const Table& table, const Table::Row& row, DateOrder order) {
  ZR_RETURN_IF_ERROR(row.fault);
  Delivery delivery{.line = row.line, .is_numbered = table.Has(kSequence)};
  ZR_ASSIGN_OR_RETURN(delivery.route, Cell(row, kRoute, ParseId));
  ZR_ASSIGN_OR_RETURN(delivery.day, Cell(row, kDate, [&](std::string_view cell) {
                        return ParseDate(cell, order);
                      }));
  if (table.Has(kDepot)) {
    ZR_ASSIGN_OR_RETURN(delivery.depot, Cell(row, kDepot, ParseId));
  }
  ZR_ASSIGN_OR_RETURN(delivery.stop, Cell(row, kStop, ParseId));
  if (!row.cells[kZone].empty()) {
    ZR_ASSIGN_OR_RETURN(delivery.zone, Cell(row, kZone, ParseId));
  }
  ZR_ASSIGN_OR_RETURN(delivery.position, ReadPosition(row, kLatitude, kLongitude));
  if (!row.cells[kDepotLatitude].empty() || !row.cells[kDepotLongitude].empty()) {
    ZR_ASSIGN_OR_RETURN(delivery.depot_position,
                        ReadPosition(row, kDepotLatitude, kDepotLongitude));
  }
  if (delivery.is_numbered) {
    ZR_ASSIGN_OR_RETURN(const int64_t number, Cell(row, kSequence, ParseWholeNumber));
    delivery.when = {static_cast<double>(number)};
  } else {
    ZR_ASSIGN_OR_RETURN(delivery.when, Cell(row, kTime, [&](std::string_view cell) {
                          return ParseMoment(cell, order);
                        }));
  }
  return delivery;
}

}  // namespace

absl::Status ForEachDelivery(const std::filesystem::path& path, const TableOptions& options,
                             absl::FunctionRef<void(int, absl::StatusOr<Delivery>)> visit) {
  ZR_ASSIGN_OR_RETURN(const Table table, Table::Read(path, options.encoding, Columns()));
  ZR_RETURN_IF_ERROR(InFile(path, CheckColumns(table)));
  const DateOrder order =
      options.date_order == DateOrder::kUnknown ? OrderOfDates(table) : options.date_order;
  absl::Status ambiguity;  // No fault of the row, and so not one to skip.
  table.ForEachRow([&](const Table::Row& row) {
    if (!ambiguity.ok()) return;
    absl::StatusOr<Delivery> delivery = ReadDelivery(table, row, order);
    if (absl::IsFailedPrecondition(delivery.status())) {
      ambiguity = WithContext(StrCat("line ", row.line), delivery.status());
    } else {
      visit(row.line, std::move(delivery));
    }
  });
  return InFile(path, ambiguity);
}

}  // namespace zoneroute
