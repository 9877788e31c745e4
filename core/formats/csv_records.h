#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zoneroute {

using Cells = std::vector<std::string>;

// Takes one record and its line end off the front of `text`. Cells are unquoted and trimmed. After
// a stray quote, which would swallow the rows below, it takes only the first line and gives
// nothing. So it does if more than `most_tall_cells` cells span lines.
std::optional<Cells> TakeRecord(std::string_view& text, char separator,
                                int most_tall_cells = std::numeric_limits<int>::max());
inline constexpr std::string_view kStrayQuote = "a quote is not closed, or text follows it";

// The line ends in `before` that its remainder `after` no longer has.
int CountLinesTaken(std::string_view before, std::string_view after);

bool IsBlank(std::span<const std::string> cells);

}  // namespace zoneroute
