#include "core/formats/table.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status_context.h"
#include "core/base/text.h"
#include "core/formats/amounts.h"
#include "core/formats/csv_records.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using ColumnsByName = absl::flat_hash_map<std::string, int>;

constexpr int kLinesSearchedForHeader = 100;
constexpr size_t kLongestHeader = 1 << 16;
// If each line closes a quote and opens another, each row would otherwise be read to the end of the
// file before it is found faulty.
constexpr int kMostTallCells = 32;

std::string Bare(std::string_view name) {
  std::string bare = FoldId(name);
  bare.resize(std::min(bare.size(), bare.find_first_of("([")));
  std::erase_if(
      bare, [](char letter) { return absl::ascii_ispunct(letter) || absl::ascii_isspace(letter); });
  return bare;
}

// The column that each cell of a header names, or -1.
std::vector<int> Recognise(const Cells& header, const ColumnsByName& columns) {
  std::vector<int> named;
  for (const std::string& cell : header) {
    auto found = columns.find(Bare(cell));
    if (found == columns.end()) found = columns.find(Bare(WithoutUnit(cell)));
    named.push_back(found == columns.end() ? -1 : found->second);
  }
  return named;
}

// Two stray quotes make one cell of all the rows between them.
bool HidesRows(const Cells& cells, char separator, int width) {
  for (const std::string& cell : cells) {
    for (const std::string_view line : absl::StrSplit(cell, '\n')) {
      if (line.size() < cell.size() &&
          std::ranges::count(line, separator) >= std::max(2, width - 1))
        return true;
    }
  }
  return false;
}

}  // namespace

absl::StatusOr<Table> Table::Parse(std::string text, std::span<const Column> columns) {
  Table table;
  table.columns_.assign(columns.begin(), columns.end());
  table.text_ = std::move(text);
  ColumnsByName by_name;
  for (int column = 0; column < Size(columns); ++column) {
    for (const std::string_view name : columns[column]) by_name[Bare(name)] = column;
  }
  std::ptrdiff_t most_named = 0;
  int line_number = 0;
  const std::string_view all = table.text_;
  for (const std::string_view line : absl::StrSplit(all, '\n')) {
    if (++line_number > kLinesSearchedForHeader) break;
    for (const char separator : {',', ';', '\t', '|'}) {
      std::string_view rest = all.substr(line.data() - all.data(), kLongestHeader);
      Cells cells = TakeRecord(rest, separator).value_or(Cells());
      const std::ptrdiff_t named =
          std::ssize(cells) - std::ranges::count(Recognise(cells, by_name), -1);
      if (named <= most_named) continue;
      most_named = named;
      table.separator_ = separator;
      table.header_ = std::move(cells);
      table.header_line_ = line_number;
      table.header_offset_ = line.data() - all.data();
      table.body_offset_ = rest.data() - all.data();
    }
  }

  table.places_.assign(columns.size(), -1);
  const std::vector<int> named = Recognise(table.header_, by_name);
  for (int place = 0; place < Size(named); ++place) {
    if (named[place] < 0) continue;
    if (const int other = std::exchange(table.places_[named[place]], place); other >= 0) {
      return InvalidArgumentError(StrCat("line ", table.header_line_, ": both ",
                                         Quoted(table.header_[other]), " and ",
                                         Quoted(table.header_[place]), " could be the column ",
                                         Quoted(columns[named[place]].front()), "; rename one"));
    }
  }
  return table;
}

absl::Status Table::RequireAny(std::initializer_list<int> columns) const {
  std::vector<std::string_view> names;
  for (const int column : columns) {
    if (Has(column)) return absl::OkStatus();
    names.insert(names.end(), columns_[column].begin(), columns_[column].end());
  }
  return InvalidArgumentError(StrCat(
      header_.empty() ? "has no header, and so" : StrCat("line ", header_line_, ": the header has"),
      " no column named any of: ", absl::StrJoin(names, ", ")));
}

std::vector<std::string> Table::OtherHeadings() const {
  std::vector<std::string> others;
  for (int place = 0; place < Size(header_); ++place) {
    if (!header_[place].empty() && std::ranges::count(places_, place) == 0)
      others.push_back(header_[place]);
  }
  return others;
}

absl::Status Table::ForEachRowUntilError(absl::FunctionRef<absl::Status(const Row&)> visit) const {
  absl::Status status;
  ForEachRow([&](const Row& row) {
    if (!status.ok()) return;
    status = row.fault.ok() ? visit(row) : row.fault;
    if (!status.ok()) status = WithContext(StrCat("line ", row.line), status);
  });
  return status;
}

void Table::ForEachRow(absl::FunctionRef<void(const Row&)> visit) const {
  std::string_view rest = std::string_view(text_).substr(body_offset_);
  Row row{.cells = Cells(places_.size())};
  int next_line = 1 + CountLinesTaken(text_, rest);
  while (!rest.empty()) {
    const std::string_view before = rest;
    std::optional<Cells> cells = TakeRecord(rest, separator_, kMostTallCells);
    row.line = next_line;
    next_line += CountLinesTaken(before, rest);
    if (cells && (IsBlank(*cells) || *cells == header_)) continue;

    row.fault = absl::OkStatus();
    if (!cells) {
      row.fault = InvalidArgumentError(kStrayQuote);
    } else if (next_line > row.line + 1 && HidesRows(*cells, separator_, Size(header_))) {
      row.fault = InvalidArgumentError(
          StrCat("a quote opens here, and takes in the rows down to line ", next_line - 1));
    } else if (cells->size() > header_.size() &&
               !IsBlank(std::span(*cells).subspan(header_.size()))) {
      row.fault = InvalidArgumentError(
          StrCat("has ", cells->size(), " cells, but the header has ", header_.size()));
    }
    for (int column = 0; column < Size(places_); ++column) {
      const bool present = cells && Has(column) && places_[column] < Size(*cells);
      row.cells[column] = present ? std::move((*cells)[places_[column]]) : "";
    }
    visit(row);
  }
}

}  // namespace zoneroute
