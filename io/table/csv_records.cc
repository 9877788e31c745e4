#include "io/table/csv_records.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace zoneroute {
namespace {

// If each line closes a quote and opens another, each row would otherwise be read far down the file
// before it is found faulty.
constexpr int kMostTallCells = 32;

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

// Takes a record off the front of `text`, or leaves it anywhere on an error.
absl::StatusOr<Cells> TakeCells(std::string_view& text, char separator) {
  Cells cells;
  int tall_cells = 0;
  const auto ends_cell = [&](char next) { return next == separator || next == '\n'; };
  for (char last = separator; last == separator;) {
    if (cells.size() == kMaxRecordCells) {
      return absl::OutOfRangeError(
          absl::StrCat("is past the limit of ", kMaxRecordCells, " cells in a row"));
    }
    while (text.starts_with(' ')) text.remove_prefix(1);
    const bool is_quoted = text.starts_with('"');
    const std::optional<std::string> quoted = is_quoted ? TakeQuoted(text) : std::nullopt;
    const size_t end = std::ranges::find_if(text, ends_cell) - text.begin();
    const std::string_view plain = Trimmed(text.substr(0, end));
    if (quoted && absl::StrContains(*quoted, '\n')) ++tall_cells;
    if (is_quoted && (!quoted || !plain.empty() || tall_cells > kMostTallCells))
      return absl::InvalidArgumentError("a quote is not closed, or text follows it");
    cells.emplace_back(quoted ? Trimmed(*quoted) : plain);
    last = end < text.size() ? text[end] : '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cells;
}

}  // namespace

absl::StatusOr<Cells> TakeRecord(std::string_view& text, char separator) {
  absl::ConsumePrefix(&text, "\uFEFF");  // Where exports were joined.
  const std::string_view allowed = text.substr(0, kMaxRecordBytes + 1);
  std::string_view rest = allowed;
  absl::StatusOr<Cells> cells = TakeCells(rest, separator);
  const size_t first_line = std::min(text.find('\n'), text.size());
  const size_t taken = cells.ok() ? allowed.size() - rest.size() : first_line;
  if (taken > kMaxRecordBytes) {
    cells = absl::OutOfRangeError(
        absl::StrCat("is past the limit of ", kMaxRecordBytes >> 10, " KiB in a row"));
  }
  text.remove_prefix(cells.ok() ? taken : std::min(first_line + 1, text.size()));
  return cells;
}

int CountLinesTaken(std::string_view before, std::string_view after) {
  return static_cast<int>(std::ranges::count(before.substr(0, before.size() - after.size()), '\n'));
}

bool IsBlank(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

}  // namespace zoneroute
