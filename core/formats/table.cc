#include "core/formats/table.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

#include "core/base/files.h"
#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/formats/text_file.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using Cells = std::vector<std::string>;

constexpr int kLinesSearchedForHeader = 100;
constexpr size_t kLongestHeader = 1 << 16;

std::string_view Trimmed(std::string_view cell) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  do {
    cell = absl::StripAsciiWhitespace(cell);
  } while (absl::ConsumePrefix(&cell, kNoBreakSpace) || absl::ConsumeSuffix(&cell, kNoBreakSpace));
  return cell;
}

// Takes a quoted cell, up to its closing quote, off the front of `text`. Absent if it has none.
std::optional<std::string> TakeQuoted(std::string_view& text) {
  std::string cell;
  for (size_t from = 1;;) {
    const size_t quote = text.find('"', from);
    if (quote == std::string_view::npos) return std::nullopt;
    cell += text.substr(from, quote - from);
    if (!text.substr(quote + 1).starts_with('"')) {
      text.remove_prefix(quote + 1);
      return cell;
    }
    cell += '"';
    from = quote + 2;
  }
}

// Takes one record and its line end off the front of `text`. After a stray quote, which would
// swallow the rows below, it takes only the first line and gives nothing.
std::optional<Cells> TakeRecord(std::string_view& text, char separator) {
  std::string_view rest = text;
  Cells cells;
  const auto ends_cell = [&](char next) { return next == separator || next == '\n'; };
  for (char last = separator; last == separator;) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    const bool is_quoted = rest.starts_with('"');
    const std::optional<std::string> quoted = is_quoted ? TakeQuoted(rest) : std::nullopt;
    const size_t end = std::ranges::find_if(rest, ends_cell) - rest.begin();
    const std::string_view plain = Trimmed(rest.substr(0, end));
    if (is_quoted && (!quoted || !plain.empty())) {
      text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
      return std::nullopt;
    }
    cells.emplace_back(quoted ? Trimmed(*quoted) : plain);
    last = end < rest.size() ? rest[end] : '\n';
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  text = rest;
  return cells;
}

std::string Bare(std::string_view name) {
  std::string bare = FoldId(name);
  bare.resize(std::min(bare.size(), bare.find_first_of("([")));
  std::erase_if(
      bare, [](char letter) { return absl::ascii_ispunct(letter) || absl::ascii_isspace(letter); });
  return bare;
}

// The column that each cell of a header names, or -1.
std::vector<int> Recognise(const Cells& header, std::span<const Table::Column> columns) {
  std::vector<int> named;
  for (const std::string& cell : header) {
    const std::string name = Bare(cell);
    const auto found = std::ranges::find_if(columns, [&](const Table::Column& names) {
      return std::ranges::count(names, name, Bare) > 0;
    });
    named.push_back(found == columns.end() ? -1 : static_cast<int>(found - columns.begin()));
  }
  return named;
}

bool IsBlank(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

}  // namespace

absl::StatusOr<Table> Table::Read(const std::filesystem::path& path, const std::string& encoding,
                                  std::span<const Column> columns) {
  Table table;
  table.columns_.assign(columns.begin(), columns.end());
  ZR_ASSIGN_OR_RETURN(table.text_, ReadText(path, encoding));
  std::ptrdiff_t most_named = 0;
  int line_number = 0;
  for (const std::string_view line : absl::StrSplit(table.text_, '\n')) {
    if (++line_number > kLinesSearchedForHeader) break;
    for (const char separator : {',', ';', '\t', '|'}) {
      std::string_view rest = line.substr(0, kLongestHeader);
      Cells cells = TakeRecord(rest, separator).value_or(Cells());
      const std::ptrdiff_t named =
          std::ssize(cells) - std::ranges::count(Recognise(cells, columns), -1);
      if (named <= most_named) continue;
      most_named = named;
      table.separator_ = separator;
      table.header_ = std::move(cells);
      table.header_line_ = line_number;
      table.body_offset_ = line.data() + line.size() - table.text_.data();
    }
  }

  table.places_.assign(columns.size(), -1);
  const std::vector<int> named = Recognise(table.header_, columns);
  for (int place = 0; place < Size(named); ++place) {
    if (named[place] < 0) continue;
    if (const int other = std::exchange(table.places_[named[place]], place); other >= 0) {
      return InFile(path, InvalidArgumentError(StrCat(
                              "line ", table.header_line_, ": both ", Quoted(table.header_[other]),
                              " and ", Quoted(table.header_[place]), " could be the column ",
                              Quoted(columns[named[place]].front()), "; rename one")));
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

void Table::ForEachRow(absl::FunctionRef<void(const Row&)> visit) const {
  std::string_view rest = std::string_view(text_).substr(body_offset_);
  Row row{.cells = Cells(places_.size())};
  for (int next_line = header_line_; !rest.empty();) {
    const char* const start = rest.data();
    std::optional<Cells> cells = TakeRecord(rest, separator_);
    row.line = next_line;
    next_line += static_cast<int>(std::count(start, rest.data(), '\n'));
    if (cells && (IsBlank(*cells) || *cells == header_)) continue;

    row.fault = absl::OkStatus();
    if (!cells) {
      row.fault = InvalidArgumentError("a quote is not closed, or text follows it");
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
