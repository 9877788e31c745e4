#include "core/formats/sheets/driven_order.h"

#include <algorithm>
#include <array>

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/sheets/id_index.h"
#include "core/formats/table_cells.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

enum Column : uint8_t { kStop, kSequence, kTime };

struct Entry {
  int line = 0;
  std::string id;
  double rank = 0;
};

absl::StatusOr<std::vector<Entry>> ReadEntries(const std::string& text, DateOrder date_order,
                                               const IdIndex& stops) {
  const std::array<Table::Column, 3> columns = {StopColumn(), SequenceColumn(),
                                                DeliveryTimeColumn()};
  ZR_ASSIGN_OR_RETURN(Table table, Table::Parse(text, columns));
  const int added_lines = table.Has(kStop) ? 0 : 1;
  if (added_lines > 0) {
    ZR_ASSIGN_OR_RETURN(table, Table::Parse("stop\n" + text, std::span(columns)));
  }
  const DateOrder order = OrderOfDates(table, {kTime}, date_order);
  const auto parse_time = [&](std::string_view cell) { return ParseMoment(cell, order); };
  std::vector<Entry> entries;
  const absl::Status read = table.ForEachRowUntilError([&](const Table::Row& row) -> absl::Status {
    Entry& entry = entries.emplace_back(Entry{row.line - added_lines, row.cells[kStop]});
    const int column = table.Has(kSequence) ? kSequence : kTime;
    if (!table.Has(column) || (row.cells[column].empty() && !stops.Find(entry.id)))
      return absl::OkStatus();
    if (column == kSequence) {
      ZR_ASSIGN_OR_RETURN(entry.rank, ReadCell(table, row, kSequence, ParseWholeNumber));
    } else {
      ZR_ASSIGN_OR_RETURN(const Moment moment, ReadCell(table, row, kTime, parse_time));
      entry.rank = moment.seconds;
    }
    return absl::OkStatus();
  });
  if (!read.ok())
    return added_lines == 0 ? read
                            : InvalidArgumentError("has no column named stop, stop_id or id");
  std::ranges::stable_sort(entries, {}, &Entry::rank);
  return entries;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          DateOrder date_order,
                                                          std::span<const std::string> stop_ids) {
  IdIndex stops;
  for (int stop = 0; stop < Size(stop_ids); ++stop) stops.Add(stop_ids[stop], stop);
  ZR_ASSIGN_OR_RETURN(const std::vector<Entry> entries, ReadEntries(text, date_order, stops));
  std::vector<std::string> order;
  std::vector<bool> listed(stop_ids.size());
  for (const Entry& entry : entries) {
    const std::optional<int> stop = stops.Find(entry.id);
    if (!stop && (&entry == &entries.front() || &entry == &entries.back())) continue;
    if (!stop)
      return InvalidArgumentError(
          StrCat("line ", entry.line, ": no stop has the id ", Quoted(entry.id)));
    if (!listed[*stop]) order.push_back(stop_ids[*stop]);  // Further rows are further parcels.
    listed[*stop] = true;
  }
  const auto missing = std::find(listed.begin(), listed.end(), false);
  if (missing == listed.end()) return order;
  return InvalidArgumentError(
      StrCat("leaves out stop ", Quoted(stop_ids[missing - listed.begin()])));
}

}  // namespace zoneroute
