#include "core/formats/csv_records.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace zoneroute {
namespace {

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

}  // namespace

std::optional<Cells> TakeRecord(std::string_view& text, char separator, int most_tall_cells) {
  std::string_view rest = absl::StripPrefix(text, "\uFEFF");  // Where exports were joined.
  Cells cells;
  int tall_cells = 0;
  const auto ends_cell = [&](char next) { return next == separator || next == '\n'; };
  for (char last = separator; last == separator;) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    const bool is_quoted = rest.starts_with('"');
    const std::optional<std::string> quoted = is_quoted ? TakeQuoted(rest) : std::nullopt;
    const size_t end = std::ranges::find_if(rest, ends_cell) - rest.begin();
    const std::string_view plain = Trimmed(rest.substr(0, end));
    if (quoted && absl::StrContains(*quoted, '\n')) ++tall_cells;
    if (is_quoted && (!quoted || !plain.empty() || tall_cells > most_tall_cells)) {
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

int CountLinesTaken(std::string_view before, std::string_view after) {
  return static_cast<int>(std::ranges::count(before.substr(0, before.size() - after.size()), '\n'));
}

bool IsBlank(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

}  // namespace zoneroute
