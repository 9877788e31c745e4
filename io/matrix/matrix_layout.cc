#include "io/matrix/matrix_layout.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/base/text.h"
#include "io/cells/id_index.h"
#include "io/matrix/matrix_block.h"
#include "io/matrix/matrix_labels.h"

namespace zoneroute {
namespace {

using absl::StrCat;

constexpr std::string_view kNoMatrix = "holds no matrix";

// A line that labels the columns.
struct Header {
  std::string_view Above(int column) const { return line->Cell(column - shift); }

  const GridLine* line = nullptr;
  int shift = 0;  // 1 if it has no cell for the corner, as when R writes it.
};

// Whether labels that are all numbers ascend, as ids often do and times seldom.
bool Ascend(std::span<const std::string> numbers) {
  return std::ranges::is_sorted(
      numbers, {}, [](const std::string& number) { return std::pair(number.size(), number); });
}

class LayoutFinder {
 public:
  LayoutFinder(std::span<const GridLine> lines, TimeBlock block)
      : lines_(lines), block_(std::move(block)) {}

  absl::StatusOr<GridLayout> Find() && {
    const auto [header, side] = FindMatchingLabels();
    ZR_RETURN_IF_ERROR(header.line != nullptr ? PairByLabels(header, side) : PairByShape());
    if (layout_.rows.empty()) return absl::InvalidArgumentError(kNoMatrix);
    ZR_RETURN_IF_ERROR(RefuseRepeatedLabels());
    layout_.notices = std::move(block_.notices);
    return std::move(layout_);
  }

 private:
  const GridLine& top() const { return *block_.rows.front(); }

  // Finds lines below the header by their cells in the column `side`.
  IdIndex IndexBelow(const GridLine& header, int side) const {
    IdIndex index;
    for (const bool as_r_writes_it : {false, true}) {
      for (int line = static_cast<int>(&header - lines_.data()) + 1; line < Size(lines_); ++line) {
        const std::string_view label = lines_[line].Cell(side);
        if (label.empty() || &lines_[line] == block_.totals_row) continue;
        index.Add(as_r_writes_it ? RColumnName(label) : label, line);
      }
    }
    return index;
  }

  // Of a header in the block's top row. A time is no corner, nor is a mark on the diagonal.
  bool MayBeCorner(const Header& header, int side) const {
    const std::string_view corner = header.Above(side);
    if (corner.empty()) return side == block_.left;
    return !top().IsTime(side - header.shift) &&
           (Size(block_.rows) == 1 || corner != block_.rows[1]->Cell(side + 1));
  }

  // How many of its headings label a row. A first row of times must not pass for a header, though
  // in a symmetric matrix it repeats the first column.
  int CountMatches(const Header& header, int side) const {
    const GridLine& line = *header.line;
    const bool may_be_times = &line == &top();
    if (may_be_times && !MayBeCorner(header, side)) return 0;
    const IdIndex index = IndexBelow(line, side);
    int matches = 0;
    for (int column = block_.left; column < Size(line.cells) + header.shift; ++column) {
      if (column == side) continue;
      if (index.Find(header.Above(column))) {
        ++matches;
      } else if (may_be_times && line.IsTime(column - header.shift)) {
        return 0;
      }
    }
    return matches;
  }

  // A header and a column that hold mostly the same labels, if there are such. The column is one of
  // the first, or the last.
  std::pair<Header, int> FindMatchingLabels() const {
    std::vector<int> sides = Sequence(/*count=*/4, block_.left);
    sides.insert(sides.end(), {block_.right - 1, block_.end});
    std::pair<Header, int> best;
    int most = (Size(block_.rows) - 1) / 2;
    for (const GridLine* line = lines_.data(); line <= &top(); ++line) {
      if (Size(line->cells) < block_.right - 1) continue;
      for (const int side : sides) {
        for (int shift = 0; shift <= (Size(line->cells) < block_.end ? 1 : 0); ++shift) {
          const int matches = CountMatches({line, shift}, side);
          if (matches <= most) continue;
          most = matches;
          best = {{line, shift}, side};
        }
      }
    }
    return best;
  }

  // Columns may stand in any order, and those without times are remarks.
  absl::Status PairByLabels(const Header& header, int side) {
    KeepHeadings(header);
    std::erase_if(block_.rows,
                  [&](const GridLine* row) { return row->cells == header.line->cells; });
    const IdIndex index = IndexBelow(*header.line, side);
    std::vector<std::optional<int>> column_of(lines_.size());
    std::optional<int> unpaired;
    const int first = side < block_.right - 1 ? side + 1 : block_.left;
    for (int column = first; column < Size(layout_.headings); ++column) {
      if (column == side || column == block_.totals_column || header.Above(column).empty())
        continue;
      const std::optional<int> line = index.Find(header.Above(column));
      if (line && !column_of[*line]) {
        column_of[*line] = column;
      } else if (!unpaired && FindTimeIn(column) != nullptr) {
        unpaired = column;
      }
    }
    std::vector<const GridLine*> without_column;
    for (int line = 0; line < Size(lines_); ++line) {
      const std::optional<int> column = column_of[line];
      if (!column && !absl::c_linear_search(block_.rows, &lines_[line])) continue;
      if (!column) without_column.push_back(&lines_[line]);
      layout_.rows.push_back(&lines_[line]);
      layout_.columns.push_back(column.value_or(0));
      layout_.labels.emplace_back(lines_[line].Cell(side));
    }
    ZR_RETURN_IF_ERROR(RefuseRepeatedLabels());
    if (unpaired) {
      return header.line->Error(
          StrCat("the column ", Quoted(header.Above(*unpaired)), " has no row of its own"));
    }
    if (without_column.empty()) return RefuseStrayTimes(first, side);
    const GridLine& row = *without_column.front();
    return row.Error(StrCat("the row ", Quoted(row.Cell(side)), " has no column of its own"));
  }

  // With no labels to go by, the times are a square at the bottom right of the block.
  absl::Status PairByShape() {
    const int width = block_.right - block_.left;
    const int height = Size(block_.rows);
    if (height > width + 1) return WrongShape();
    const bool top_is_header = height > width || TopHasCorner();
    layout_.rows.assign(block_.rows.begin() + (top_is_header ? 1 : 0), block_.rows.end());
    const int first = block_.right - Size(layout_.rows);
    layout_.columns = Sequence(Size(layout_.rows), first);
    ZR_ASSIGN_OR_RETURN(const std::optional<int> side, FindSide(first));
    const Header header = top_is_header ? Header{&top()} : FindHeaderAbove(first);

    Cells above;
    Cells beside;
    if (header.line != nullptr) {
      KeepHeadings(header);
      for (const int column : layout_.columns) above.emplace_back(header.Above(column));
    }
    if (side) {
      for (const GridLine* row : layout_.rows) beside.emplace_back(row->Cell(*side));
    }
    const bool top_is_numbers =
        top_is_header && absl::c_all_of(layout_.columns, [&](int at) { return top().IsTime(at); });
    if (header.line != nullptr && side) {
      std::optional<Cells> labels = ChooseLabels(std::move(above), std::move(beside));
      if (!labels && top_is_numbers && !top().Cell(*side).empty()) return WrongShape();
      if (!labels) {
        layout_ = {};
        return PairByLabels(header, *side);
      }
      layout_.labels = *std::move(labels);
    } else {
      layout_.labels = side ? std::move(beside) : std::move(above);
      // A row too many or too few must not pass for labels.
      if ((top_is_numbers || (side && HoldsOnlyTimes(*side))) &&
          (!Ascend(layout_.labels) || BlockHasZeroDiagonal())) {
        return WrongShape();
      }
    }
    return RefuseStrayTimes(first, side);
  }

  // Whether the top row has no time where the diagonal of a square of all rows would begin.
  bool TopHasCorner() const {
    const int corner = block_.right - Size(block_.rows);
    if (top().IsTime(corner)) return false;
    // Some people leave the whole diagonal blank, or cross it out.
    for (int row = 1; row < Size(block_.rows); ++row) {
      if (block_.rows[row]->IsTime(corner + row)) return true;
    }
    return false;
  }

  bool BlockHasZeroDiagonal() const {
    const int length = std::min(Size(block_.rows), block_.right - block_.left);
    for (int row = 0; row < length; ++row) {
      const GridLine& line = *block_.rows[row];
      if (!line.IsTime(block_.left + row) || line.values[block_.left + row] != 0) return false;
    }
    return length > 1;
  }

  // The column of labels, among those before `first`. One of numbers may stand in front of it.
  absl::StatusOr<std::optional<int>> FindSide(int first) const {
    if (first == block_.left) return std::nullopt;
    const int side = block_.left + (first > block_.left + 1 && HoldsOnlyTimes(block_.left) ? 1 : 0);
    for (int column = block_.left + 1; column < first; ++column) {
      if (HoldsOnlyTimes(column)) return WrongShape();
    }
    return side;
  }

  // The last line above the block that has a heading for each column from `first` on.
  Header FindHeaderAbove(int first) const {
    Header found;
    for (const GridLine* line = lines_.data(); line < &top(); ++line) {
      const Header header{line, first > block_.left && Size(line->cells) < block_.right ? 1 : 0};
      if (absl::c_none_of(layout_.columns, [&](int at) { return header.Above(at).empty(); }))
        found = header;
    }
    return found;
  }

  void KeepHeadings(const Header& header) {
    layout_.headings = header.line->cells;
    layout_.headings.insert(layout_.headings.begin(), header.shift, "");
  }

  bool HoldsOnlyTimes(int column) const {
    return absl::c_all_of(layout_.rows, [&](const GridLine* row) { return row->IsTime(column); });
  }

  const GridLine* FindTimeIn(int column) const {
    const auto row = absl::c_find_if(block_.rows, [&](auto* line) { return line->IsTime(column); });
    return row == block_.rows.end() ? nullptr : *row;
  }

  // Such a time may have been pushed there by a cell too many, as a decimal comma makes.
  absl::Status RefuseStrayTimes(int first, std::optional<int> side) const {
    const absl::flat_hash_set<int> known(layout_.columns.begin(), layout_.columns.end());
    for (const GridLine* row : layout_.rows) {
      for (int column = first; column < Size(row->cells); ++column) {
        if (known.contains(column) || column == side || column == block_.totals_column) continue;
        if (!row->IsTime(column)) continue;
        return row->Error(StrCat(Quoted(row->Cell(column)), " in column ", column + 1,
                                 " stands outside the square of times"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status RefuseRepeatedLabels() const {
    IdIndex index;
    for (int place = 0; place < Size(layout_.labels); ++place) {
      if (index.Add(layout_.labels[place], place)) continue;
      return layout_.rows[place]->Error(
          StrCat("the label ", Quoted(layout_.labels[place]), " is used twice"));
    }
    return absl::OkStatus();
  }

  absl::Status WrongShape() const {
    const int width = block_.right - block_.left;
    const bool may_be_pairs = width <= 4 && Size(block_.rows) > width + 1;
    return absl::InvalidArgumentError(StrCat(
        "has ", block_.rows.size(), " rows of up to ", width, " cells, from line ", top().number,
        " to line ", block_.rows.back()->number, ", but a matrix has as many rows as columns",
        may_be_pairs ? "; a list of pairs needs the headings from, to and seconds" : ""));
  }

  std::span<const GridLine> lines_;
  TimeBlock block_;
  GridLayout layout_;
};

}  // namespace

absl::StatusOr<GridLayout> FindGridLayout(std::span<const GridLine> lines) {
  std::optional<TimeBlock> block = FindTimeBlock(lines);
  if (!block) return absl::InvalidArgumentError(kNoMatrix);
  return LayoutFinder(lines, *std::move(block)).Find();
}

}  // namespace zoneroute
