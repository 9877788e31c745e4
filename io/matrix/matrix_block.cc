#include "io/matrix/matrix_block.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"

#include "io/cells/cell_values.h"

namespace zoneroute {
namespace {

// The column after a line's last time. It must have one.
int EndOfTimes(const GridLine& line) {
  int end = Size(line.cells);
  while (!line.IsTime(end - 1)) --end;
  return end;
}

int FirstFilled(const GridLine& line) {
  return static_cast<int>(std::ranges::find_if_not(line.cells, &std::string::empty) -
                          line.cells.begin());
}

// Whether the last of `length` entries is a total, in each of `count` runs: the columns of a block,
// or its rows. `value` is NaN where there is no time. The first run and the first entry of each may
// be labels. A place is never taken for a total, because one of its entries is on the diagonal.
bool EndsInTotals(int count, int length, bool is_named_total,
                  absl::FunctionRef<double(int run, int entry)> value) {
  constexpr double kRounding = 0.01;
  bool all_add_up = true;
  bool one_is_finite = false;
  for (int run = 0; run < count; ++run) {
    const double last = value(run, length - 1);
    if (last == 0) return false;
    double sum = 0;
    for (int entry = 1; entry < length - 1; ++entry) sum += std::fmax(0, value(run, entry));
    const double with_first = sum + std::fmax(0, value(run, 0));
    if (run == 0 || (std::isnan(last) && with_first == 0)) continue;
    const auto is_last = [&](double total) {
      return total == last || (std::isfinite(last) && std::abs(total - last) <= kRounding * last);
    };
    all_add_up = all_add_up && (is_last(sum) || is_last(with_first));
    one_is_finite = one_is_finite || std::isfinite(last);
  }
  return length > 2 && (is_named_total || (all_add_up && one_is_finite));
}

void SetTotalsAside(std::span<const GridLine> lines, TimeBlock& block) {
  const auto by_row = [&](int row, int column) {
    const GridLine& line = *block.rows[row];
    return line.IsTime(block.left + column) ? line.values[block.left + column] : std::nan("");
  };
  const auto by_column = [&](int column, int row) { return by_row(row, column); };
  const int width = block.right - block.left;
  const GridLine& bottom = *block.rows.back();
  if (EndsInTotals(width, Size(block.rows), MeansTotal(bottom.Cell(FirstFilled(bottom))),
                   by_column)) {
    block.totals_row = &bottom;
    block.rows.pop_back();
    block.notices.push_back(
        absl::StrCat("Line ", bottom.number, " of the matrix holds totals, and is ignored."));
  }
  const bool is_named = std::any_of(lines.data(), block.rows.front() + 1, [&](const auto& line) {
    return MeansTotal(line.Cell(block.right - 1));
  });
  if (EndsInTotals(Size(block.rows), width, is_named, by_row)) {
    block.notices.push_back(
        absl::StrCat("Column ", block.right, " of the matrix holds totals, and is ignored."));
    block.totals_column = --block.right;
  }
}

}  // namespace

std::optional<TimeBlock> FindTimeBlock(std::span<const GridLine> lines) {
  int most = 0;
  for (const GridLine& line : lines) most = std::max(most, line.CountTimes());
  if (most == 0) return std::nullopt;
  const auto is_dense = [&](const GridLine& line) { return 2 * line.CountTimes() >= most; };
  std::vector<int> ends;
  for (const GridLine& line : lines) {
    if (is_dense(line)) ends.push_back(EndOfTimes(line));
  }
  absl::c_sort(ends);
  const int right = ends[ends.size() / 2];

  // A title or a footnote may hold a number, but few of them. The last row may lack its diagonal.
  const auto is_row = [&](const GridLine& line) {
    return is_dense(line) && Size(line.cells) >= right - 1;
  };
  const auto end = std::ranges::find_if(lines | std::views::reverse, is_row).base();
  TimeBlock block{.left = right, .right = right, .end = right};
  for (auto line = absl::c_find_if(lines, is_row); line != end; ++line) {
    if (line->CountTimes() == 0) continue;
    block.rows.push_back(&*line);
    block.left = std::min(block.left, FirstFilled(*line));
  }
  SetTotalsAside(lines, block);
  return block;
}

}  // namespace zoneroute
