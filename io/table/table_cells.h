#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

#include "core/model/stop.h"
#include "io/cells/cell_values.h"
#include "io/table/table.h"

namespace zoneroute {

struct TableOptions {
  std::string encoding = "UTF-8";
  DateOrder date_order = DateOrder::kUnknown;  // Unknown: as the file's own dates show.
  ColumnChoices columns;
  bool allow_far_stops = false;
};

// The columns that several kinds of table have.
Table::Column StopColumn();
Table::Column DepotColumn();
Table::Column ZoneColumn();
Table::Column LatitudeColumn();
Table::Column LongitudeColumn();
Table::Column SequenceColumn();
Table::Column DeliveryTimeColumn();

// Of two columns that tell the same, ignores `fallback`, unless the user chose it alone.
void KeepOneOf(int preferred, int fallback, Table& table);

// What `parse` makes of a cell that must not be blank. Errors name the column and the text.
template <typename Parse>
auto ReadCell(const Table& table, const Table::Row& row, int column, Parse parse)
    -> decltype(parse("")) {
  const std::string& text = row.cells[column];
  auto value = text.empty() ? absl::InvalidArgumentError("is blank") : parse(text);
  if (value.ok()) return value;
  return absl::Status(value.status().code(),
                      absl::StrCat(text.empty() ? "" : Quoted(text) + " in ", "column ",
                                   Quoted(table.HeadingOf(column)), " ", value.status().message()));
}

absl::StatusOr<std::string> ParseId(std::string_view cell);

// Never for a number, since stops and depots may each be numbered from 1.
bool IsIdOfDepot(std::string_view stop, std::string_view depot);

// Refuses 0, 0.
absl::StatusOr<Position> ReadPosition(const Table& table, const Table::Row& row, int latitude,
                                      int longitude);

// `given`, or if that is unknown, the order that most dates in these columns show.
DateOrder OrderOfDates(const Table& table, std::initializer_list<int> columns, DateOrder given);

}  // namespace zoneroute
