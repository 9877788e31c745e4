#include "io/stops/driven_order.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "io/cells/doubtful_gap.h"
#include "io/cells/id_index.h"
#include "io/stops/stop_columns.h"
#include "io/table/csv_records.h"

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

// The first cell of each line. A spreadsheet may have padded the lines with separators.
absl::StatusOr<std::vector<Entry>> ReadList(std::string_view text, const IdIndex& stops) {
  std::vector<Entry> entries;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (line.find_first_not_of(" ,;\t") == std::string_view::npos) continue;
    std::string id;
    for (const char separator : {'\t', ';', ','}) {
      std::string_view rest = line;
      const absl::StatusOr<Cells> cells = TakeRecord(rest, separator);
      if (absl::IsOutOfRange(cells.status()))
        return WithContext(StrCat("line ", number), cells.status());
      if (!cells.ok() || (separator != '\t' && !IsBlank(std::span(*cells).subspan(1)))) continue;
      if (!stops.Find(id)) id = cells->front();
    }
    if (!id.empty()) entries.push_back({number, std::move(id)});
  }
  return entries;
}

absl::StatusOr<std::vector<Entry>> ReadRanked(const Table& table, DateOrder date_order,
                                              const IdIndex& stops) {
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
    if (row.cells[column].empty() && !stops.Find(row.cells[kFirstId])) return absl::OkStatus();
    Entry& entry = entries.emplace_back(Entry{row.line, row.cells[kFirstId]});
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

// The flags are shared with the table of stops, whose ids may have another heading.
absl::StatusOr<Table> ParseTable(const std::string& text, const ColumnChoices& choices) {
  const std::vector<Table::Column> columns = Columns();
  ColumnChoices own;
  std::ranges::copy_if(choices.mapped, std::back_inserter(own.mapped), IsForDrivenOrder);
  for (const ColumnChoices::Mapping& mapping : choices.mapped) {
    if (IsForDrivenOrder(mapping)) continue;
    own.mapped.push_back(mapping);
    if (!Table::Parse(text, columns, own).ok()) own.mapped.pop_back();
  }
  return Table::Parse(text, columns, own);
}

// A list has one column in use, or no header and only remarks after a tab.
bool IsList(const Table& table, std::span<const Table::Sample> samples, const IdIndex& stops) {
  if (table.Has(kSequence) || table.Has(kTime)) return false;
  const auto is_used = [](const Table::Sample& sample) { return sample.filled > 1; };
  return std::ranges::count_if(samples, is_used) < 2 || stops.Find(table.HeadingAt(0)) ||
         (!table.HasHeader() && table.separator() == '\t');
}

absl::StatusOr<std::vector<Entry>> ReadEntries(const std::string& text, const TableOptions& options,
                                               const IdIndex& stops) {
  ZR_ASSIGN_OR_RETURN(Table table, ParseTable(text, options.columns));
  KeepOneOf(kSequence, kTime, table);
  const std::vector<Table::Sample> samples = table.Samples();
  if (IsList(table, samples, stops)) return ReadList(text, stops);

  // The ids are in whichever column has the most of them. A known heading breaks a tie.
  std::vector<int> places;
  for (int column = kFirstId; column < Size(Columns()); ++column) {
    if (table.Has(column)) places.push_back(table.PlaceOf(column));
  }
  const auto count_stops = [&](int place) {
    return std::ranges::count_if(samples[place].values,
                                 [&](const std::string& id) { return stops.Find(id).has_value(); });
  };
  for (int place = 0; place < table.width(); ++place) {
    if (table.IsUnclaimed(place) && count_stops(place) > 0) places.push_back(place);
  }
  if (places.empty()) return table.RequireAny({kFirstId});
  if (!table.IsChosen(kFirstId)) table.Assign(kFirstId, std::ranges::max(places, {}, count_stops));
  return ReadRanked(table, options.date_order, stops);
}

}  // namespace

bool IsForDrivenOrder(const ColumnChoices::Mapping& mapping) {
  return FoldId(mapping.field) == SequenceColumn().front() ||
         FoldId(mapping.field) == DeliveryTimeColumn().front();
}

absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          const TableOptions& options,
                                                          std::span<const std::string> stop_ids) {
  const IdIndex stops(stop_ids);
  ZR_ASSIGN_OR_RETURN(std::vector<Entry> entries, ReadEntries(text, options, stops));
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
