#include "io/matrix/matrix_lines.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

#include "core/base/status.h"
#include "io/matrix/matrix_cells.h"

namespace zoneroute {
namespace {

// The lines, or the columns, that titles, labels and notes may take beside the largest matrix.
constexpr int kMargin = 100;

// A time whose meaning is in doubt, such as 8:30 or 1.500, counts as 0.
double RoughValue(std::string_view cell, const NumberStyle& style) {
  constexpr double kNoTime = std::numeric_limits<double>::quiet_NaN();
  // Failing to parse is slow, and a plain word needs no attempt.
  const auto may_be_digit = [](char byte) {
    return absl::ascii_isdigit(byte) || !absl::ascii_isascii(byte);
  };
  if (std::ranges::none_of(cell, may_be_digit) && !MeansNoRoad(cell)) return kNoTime;
  if (const absl::StatusOr<double> seconds = ParseTravelTime(cell, 1, style); seconds.ok())
    return *seconds;
  return MayHaveThousands(cell) || ParseDuration(cell, kHour, style).ok() ? 0 : kNoTime;
}

// The one that finds the most times at the starts of the first lines. Commas and spaces also occur
// within cells, so the comma loses a tie, and the space must find far more.
char SeparatorOf(std::string_view text) {
  constexpr size_t kSampledBytes = 1024;
  const auto count_times = [&](char separator) {
    const NumberStyle style(separator);
    int times = 0;
    int lines = 0;
    for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
      if (++lines > 2 * kMargin) break;
      std::string_view sample = line.substr(0, kSampledBytes);
      if (sample.size() < line.size()) sample = sample.substr(0, sample.rfind(separator));
      for (const std::string& cell : TakeRecord(sample, separator).value_or(Cells()))
        times += std::isnan(RoughValue(cell, style)) ? 0 : 1;
    }
    return times;
  };
  const char mark = std::ranges::max({'\t', ';', '|', ','}, {}, count_times);
  return count_times(' ') > 2 * count_times(mark) ? ' ' : mark;
}

}  // namespace

int GridLine::CountTimes() const {
  return static_cast<int>(
      std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
}

absl::Status GridLine::Error(std::string_view fault) const {
  return absl::InvalidArgumentError(absl::StrCat("line ", number, ": ", fault));
}

absl::StatusOr<GridLines> SplitGridLines(std::string_view text) {
  GridLines grid{.separator = SeparatorOf(text)};
  NumberStyle style(grid.separator);
  for (int number = 1; !text.empty();) {
    const std::string_view before = text;
    // NumPy writes its header as a comment.
    if (grid.lines.empty()) absl::ConsumePrefix(&text, "# ");
    GridLine line{.number = number};
    absl::StatusOr<Cells> cells = TakeRecord(text, grid.separator);
    if (!cells.ok()) return line.Error(cells.status().message());
    number += CountLinesTaken(before, text);
    while (!cells->empty() && cells->back().empty()) cells->pop_back();
    if (cells->empty()) continue;
    ZR_RETURN_IF_ERROR(
        CheckMatrixSize(std::max({kMargin, Size(*cells), Size(grid.lines)}) - kMargin));
    for (const std::string& cell : *cells) style.Observe(cell);
    line.cells = *std::move(cells);
    grid.lines.push_back(std::move(line));
  }
  for (GridLine& line : grid.lines) {
    line.values.reserve(line.cells.size());
    for (const std::string& cell : line.cells) line.values.push_back(RoughValue(cell, style));
  }
  return grid;
}

}  // namespace zoneroute
