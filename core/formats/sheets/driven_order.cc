#include "core/formats/sheets/driven_order.h"

#include <algorithm>

#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/csv_records.h"
#include "core/formats/doubtful_gap.h"
#include "core/formats/sheets/id_index.h"
#include "core/formats/sheets/stop_table.h"
#include "core/formats/table_cells.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

enum Column : uint8_t { kSequence, kTime, kFirstId };

struct Entry {
  int line = 0;
  std::string id;
  double rank = 0;
};

std::vector<Table::Column> Columns() {
  std::vector<Table::Column> columns = IdColumns();
  columns.insert(columns.begin(), {SequenceColumn(), DeliveryTimeColumn()});
  columns[kSequence].insert(columns[kSequence].end(), {"actual_sequence", "visit_order"});
  return columns;
}

std::vector<Entry> ReadList(std::string_view text) {
  std::vector<Entry> entries;
  int number = 0;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const Cells cells = TakeRecord(line, '\t').value_or(Cells());
    if (!IsBlank(cells)) entries.push_back({number, cells.front()});
  }
  return entries;
}

absl::StatusOr<std::vector<Entry>> ReadRanked(const Table& table, int id_column,
                                              DateOrder date_order, const IdIndex& stops) {
  ZR_RETURN_IF_ERROR(table.RequireAny({kSequence, kTime}));
  const int column = table.Has(kSequence) ? kSequence : kTime;
  const DateOrder order = OrderOfDates(table, {kTime}, date_order);
  const auto parse_rank = [&](std::string_view cell) -> absl::StatusOr<double> {
    if (column == kSequence) return ParseWholeNumber(cell);
    ZR_ASSIGN_OR_RETURN(const Moment moment, ParseMoment(cell, order));
    return moment.seconds;
  };
  std::vector<Entry> entries;
  ZR_RETURN_IF_ERROR(table.ForEachRowUntilError([&](const Table::Row& row) -> absl::Status {
    if (row.cells[column].empty() && !stops.Find(row.cells[id_column])) return absl::OkStatus();
    Entry& entry = entries.emplace_back(Entry{row.line, row.cells[id_column]});
    ZR_ASSIGN_OR_RETURN(entry.rank, ReadCell(table, row, column, parse_rank));
    return absl::OkStatus();
  }));
  std::ranges::stable_sort(entries, {}, &Entry::rank);
  const auto before_gap = FindDoubtfulGap(entries, &Entry::rank);
  if (column == kSequence || before_gap == entries.end()) return entries;
  return InvalidArgumentError(
      StrCat("line ", before_gap->line,
             ": hours pass until the next time, so the order is in doubt; add dates"));
}

absl::StatusOr<std::vector<Entry>> ReadEntries(const std::string& text, DateOrder date_order,
                                               const IdIndex& stops) {
  const std::vector<Table::Column> columns = Columns();
  ZR_ASSIGN_OR_RETURN(const Table table, Table::Parse(text, columns));
  for (int column = kFirstId; column < Size(columns); ++column) {
    if (table.Has(column) && table.width() > 1) return ReadRanked(table, column, date_order, stops);
  }
  return ReadList(text);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          DateOrder date_order,
                                                          std::span<const std::string> stop_ids) {
  const IdIndex stops(stop_ids);
  ZR_ASSIGN_OR_RETURN(std::vector<Entry> entries, ReadEntries(text, date_order, stops));
  const auto is_stop = [&](const Entry& entry) { return stops.Find(entry.id).has_value(); };
  entries.erase(entries.begin(), std::ranges::find_if(entries, is_stop));
  while (!entries.empty() && !is_stop(entries.back())) entries.pop_back();
  std::vector<std::string> order;
  std::vector<bool> listed(stop_ids.size());
  for (const Entry& entry : entries) {
    const std::optional<int> stop = stops.Find(entry.id);
    if (!stop) {
      return InvalidArgumentError(
          StrCat("line ", entry.line, ": no stop has the id ", Quoted(entry.id)));
    }
    if (!listed[*stop]) order.push_back(stop_ids[*stop]);  // Further rows are further parcels.
    listed[*stop] = true;
  }
  const auto missing = std::ranges::find(listed, false);
  if (missing == listed.end()) return order;
  return InvalidArgumentError(
      StrCat("leaves out stop ", Quoted(stop_ids[missing - listed.begin()])));
}

}  // namespace zoneroute
