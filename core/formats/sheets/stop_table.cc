#include "core/formats/sheets/stop_table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/amounts.h"
#include "core/formats/sheets/window_cells.h"
#include "core/formats/table_cells.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

enum Column : uint8_t {
  kId,
  kOrder,
  kName,
  kCustomer,
  kAddress,
  kType,
  kDepot,
  kZone,
  kLatitude,
  kLongitude,
  kLocation,
  kService,
  kWindow,
  kEarliest,
  kLatest,
  kPrize,
  kLoad,
  kRequired,
};

std::vector<Table::Column> Columns(const StopTableOptions& options) {
  std::vector<Table::Column> columns = IdColumns();
  columns.insert(columns.end(), {
                                    {"type", "stop_type"},
                                    DepotColumn(),
                                    ZoneColumn(),
                                    LatitudeColumn(),
                                    LongitudeColumn(),
                                    {"location", "location_index", "matrix_index"},
                                    {"service", "service_time", "service_duration", "duration",
                                     "stop_duration", "dwell_time"},
                                    {"window", "time_window", "delivery_window", "time_slot"},
                                    {"earliest", "earliest_time", "window_start", "window_from",
                                     "window_open", "time_window_start", "tw_start", "start_time",
                                     "time_from", "from", "open", "opens", "ready_time"},
                                    {"latest", "latest_time", "window_end", "window_to",
                                     "window_close", "time_window_end", "tw_end", "end_time",
                                     "time_to", "to", "close", "closes", "due_time", "deadline"},
                                    {"prize", "profit", "reward", "value"},
                                    {"load", "demand", "weight"},
                                    {"required", "mandatory"},
                                });
  if (!options.for_team) columns[kPrize] = columns[kLoad] = columns[kRequired] = {};
  if (!options.has_matrix) columns[kLocation] = {};
  return columns;
}

absl::StatusOr<bool> ParseYesOrNo(std::string_view cell) {
  constexpr std::array<std::string_view, 5> kYes = {"yes", "y", "true", "1", "x"};
  constexpr std::array<std::string_view, 4> kNo = {"no", "n", "false", "0"};
  if (absl::c_linear_search(kYes, FoldId(cell))) return true;
  if (absl::c_linear_search(kNo, FoldId(cell))) return false;
  return InvalidArgumentError("is neither yes nor no");
}

class StopReader {
 public:
  StopReader(const Table& table, const StopTableOptions& options)
      : table_(table),
        options_(options),
        date_order_(OrderOfDates(table, {kWindow, kEarliest, kLatest}, options.date_order)),
        style_(table.separator()) {
    table.ForEachRow([&](const Table::Row& row) {
      for (const int column : {kLatitude, kLongitude, kService, kPrize, kLoad})
        style_.Observe(row.cells[column]);
    });
    for (const Column column : {kAddress, kCustomer, kName, kOrder, kId}) {
      if (table.Has(column)) id_column_ = column;
    }
  }

  absl::StatusOr<StopTable> Read() && {
    if (!options_.has_matrix || table_.Has(kLatitude) || table_.Has(kLongitude)) {
      ZR_RETURN_IF_ERROR(table_.RequireAny({kLatitude}));
      ZR_RETURN_IF_ERROR(table_.RequireAny({kLongitude}));
    } else if (!id_column_) {
      return table_.RequireAny({kId, kName});
    }
    ZR_RETURN_IF_ERROR(
        table_.ForEachRowUntilError([&](const Table::Row& row) { return Add(row); }));
    if (read_.rows.empty()) return InvalidArgumentError("has a header, but no stops");
    ZR_RETURN_IF_ERROR(SetWindows());
    NoteHeadings();
    return std::move(read_);
  }

 private:
  // Leaves `value` as it is if the cell is blank.
  template <typename Parse, typename Value>
  absl::Status Optional(const Table::Row& row, Column column, Parse parse, Value& value) const {
    if (row.cells[column].empty()) return absl::OkStatus();
    ZR_ASSIGN_OR_RETURN(value, ReadCell(table_, row, column, parse));
    return absl::OkStatus();
  }

  absl::Status Add(const Table::Row& row) {
    if (Size(read_.rows) >= kMaxStops + 2) {
      return InvalidArgumentError(StrCat("is past the limit of ", kMaxStops, " stops"));
    }
    StopRow& added =
        read_.rows.emplace_back(StopRow{.line = row.line, .location = row.cells[kLocation]});
    ZR_RETURN_IF_ERROR(ReadIdentity(row, added));
    if (!options_.has_matrix || !row.cells[kLatitude].empty() || !row.cells[kLongitude].empty()) {
      ZR_ASSIGN_OR_RETURN(added.stop.position, ReadPosition(table_, row, kLatitude, kLongitude));
    }
    if (!added.stop.position && MeansTotal(added.stop.id))
      return InvalidArgumentError("seems to be a total and no stop; delete it");
    ZR_RETURN_IF_ERROR(ReadAmounts(row, added.stop));
    return ReadWindow(row, windows_.emplace_back());
  }

  absl::Status ReadIdentity(const Table::Row& row, StopRow& added) {
    Stop& stop = added.stop;
    stop.id = StrCat(read_.rows.size());
    if (id_column_) {
      ZR_ASSIGN_OR_RETURN(stop.id, ReadCell(table_, row, *id_column_, ParseId));
    }
    for (const Column column : {kAddress, kCustomer, kName}) {
      if (column != id_column_ && !row.cells[column].empty()) added.name = row.cells[column];
    }
    ZR_RETURN_IF_ERROR(Optional(row, kZone, ParseId, stop.zone_id));

    const std::string& depot = row.cells[kDepot];
    if (read_.depot_id.empty()) read_.depot_id = depot;
    if (!depot.empty() && FoldId(depot) != FoldId(read_.depot_id)) {
      return InvalidArgumentError(StrCat("column ", Quoted(table_.HeadingOf(kDepot)), " has ",
                                         Quoted(depot), " after ", Quoted(read_.depot_id),
                                         ", but a plan is for one depot"));
    }
    added.is_end = FoldId(row.cells[kType]) == "end" || FoldId(stop.id) == "end";
    added.is_depot =
        MeansDepot(row.cells[kType]) || MeansDepot(stop.id) || IsIdOfDepot(stop.id, depot);
    return absl::OkStatus();
  }

  absl::Status ReadAmounts(const Table::Row& row, Stop& stop) const {
    const auto amount = [&](std::string_view cell) { return style_.Parse(cell); };
    const auto service = [&](std::string_view cell) -> absl::StatusOr<double> {
      const std::optional<double> unit = UnitOf(table_.HeadingOf(kService));
      const bool is_hours_and_minutes =
          absl::StrContainsIgnoreCase(table_.HeadingOf(kService), "h:mm") &&
          absl::StrContains(cell, ':');
      absl::StatusOr<double> seconds =
          ParseDuration(cell, is_hours_and_minutes ? kHour : unit, style_);
      if (seconds.ok() || unit || !amount(cell).ok()) return seconds;
      return InvalidArgumentError(
          "has no unit; name the column service_minutes or service_seconds");
    };
    ZR_RETURN_IF_ERROR(Optional(row, kService, service, stop.service_seconds));
    ZR_RETURN_IF_ERROR(Optional(row, kPrize, amount, stop.prize));
    ZR_RETURN_IF_ERROR(Optional(row, kLoad, amount, stop.load));
    return Optional(row, kRequired, ParseYesOrNo, stop.required);
  }

  absl::Status ReadWindow(const Table::Row& row, WrittenWindow& window) const {
    const auto end_in = [&](Column column) {
      return [this, column](std::string_view cell) {
        return ParseWindowEnd(cell, table_.HeadingOf(column), date_order_);
      };
    };
    const auto range = [&](std::string_view cell) { return ParseWindow(cell, date_order_); };
    ZR_RETURN_IF_ERROR(Optional(row, kEarliest, end_in(kEarliest), window.earliest));
    ZR_RETURN_IF_ERROR(Optional(row, kLatest, end_in(kLatest), window.latest));
    if ((window.earliest || window.latest) && !row.cells[kWindow].empty()) {
      return InvalidArgumentError(
          StrCat("column ", Quoted(table_.HeadingOf(kWindow)), " gives a second window"));
    }
    return Optional(row, kWindow, range, window);
  }

  absl::Status SetWindows() {
    const DayClock clock(windows_, options_.departure);
    if (options_.departure) read_.departure_seconds = clock.SecondsOf(*options_.departure);
    for (int index = 0; index < Size(windows_); ++index) {
      const auto& [earliest, latest] = windows_[index];
      TimeWindow& window = read_.rows[index].stop.window;
      if (earliest) window.earliest_seconds = clock.SecondsOf(*earliest);
      if (latest) window.latest_seconds = clock.SecondsOf(*latest);
      if (latest && !latest->has_date && window.latest_seconds == 0) window.latest_seconds = kDay;
      if (window.latest_seconds >= window.earliest_seconds) continue;
      return InvalidArgumentError(
          StrCat("line ", read_.rows[index].line, ": the window in column ",
                 Quoted(table_.HeadingOf(table_.Has(kLatest) ? kLatest : kWindow)),
                 " ends before it starts; for 2:00 the next morning, write 26:00"));
    }
    return absl::OkStatus();
  }

  void NoteHeadings() {
    const auto note = [&](std::string_view field, int column) {
      if (table_.Has(column)) read_.headings[field] = table_.HeadingOf(column);
    };
    note("id", id_column_.value_or(kId));
    note("service_seconds", kService);
    note("window.earliest_seconds", kEarliest);
    note("window.latest_seconds", kLatest);
    note("prize", kPrize);
    note("load", kLoad);
    read_.unused_headings = table_.OtherHeadings();
  }

  const Table& table_;
  const StopTableOptions& options_;
  DateOrder date_order_;
  NumberStyle style_;
  std::optional<Column> id_column_;
  StopTable read_;
  std::vector<WrittenWindow> windows_;  // By row.
};

}  // namespace

absl::StatusOr<StopTable> ParseStopTable(std::string text, const StopTableOptions& options) {
  ZR_ASSIGN_OR_RETURN(const Table table, Table::Parse(std::move(text), Columns(options)));
  return StopReader(table, options).Read();
}

std::vector<Table::Column> IdColumns() {
  return {StopColumn(),
          {"order_id", "order_number", "order_no"},
          {"name", "stop_name"},
          {"customer", "customer_name"},
          {"address"}};
}

bool MeansDepot(std::string_view word) {
  constexpr std::array<std::string_view, 4> kWords = {"depot", "dépôt", "start", "end"};
  return absl::c_linear_search(kWords, FoldId(word));
}

bool MeansTotal(std::string_view word) {
  constexpr std::array<std::string_view, 3> kWords = {"total", "grand total", "sum"};
  return absl::c_linear_search(kWords, FoldId(word));
}

}  // namespace zoneroute
