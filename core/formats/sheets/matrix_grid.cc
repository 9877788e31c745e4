#include "core/formats/sheets/matrix_grid.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status_context.h"
#include "core/base/status_macros.h"
#include "core/formats/csv_records.h"
#include "core/formats/sheets/id_index.h"
#include "core/formats/sheets/matrix_cells.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

struct Record {
  int line = 0;
  Cells cells;
};

absl::Status AtLine(int line, std::string_view fault) {
  return InvalidArgumentError(StrCat("line ", line, ": ", fault));
}

// The comma comes last, since it may be the decimal mark.
char SeparatorOf(std::string_view text) {
  std::string_view busiest;
  std::ptrdiff_t most_marks = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    const std::ptrdiff_t marks = std::ranges::count_if(line, [](char letter) {
      return letter == ',' || letter == ';' || letter == '\t' || letter == '|';
    });
    if (marks < most_marks) continue;
    most_marks = marks;
    busiest = line;
  }
  for (const char separator : {'\t', ';', '|'}) {
    std::string_view line = busiest;
    if (TakeRecord(line, separator).value_or(Cells()).size() > 1) return separator;
  }
  return ',';
}

// Without empty rows, or blank cells at the ends of rows.
absl::StatusOr<std::vector<Record>> ReadRecords(std::string_view text, char separator) {
  constexpr int kRoomForTitle = 100;
  std::vector<Record> records;
  for (int line = 1; !text.empty();) {
    const std::string_view before = text;
    std::optional<Cells> cells = TakeRecord(text, separator);
    if (!cells) return AtLine(line, kStrayQuote);
    while (!cells->empty() && cells->back().empty()) cells->pop_back();
    ZR_RETURN_IF_ERROR(
        CheckMatrixSize(std::max({0, Size(*cells) - 1, Size(records) - kRoomForTitle})));
    if (!cells->empty()) records.push_back({line, *std::move(cells)});
    line += CountLinesTaken(before, text);
  }
  return records;
}

class GridReader {
 public:
  GridReader(std::vector<Record> records, char separator, std::optional<double> unit)
      : rows_(std::move(records)), style_(separator), unit_(unit) {
    for (const Record& row : rows_) width_ = std::max(width_, Size(row.cells));
  }

  absl::StatusOr<MatrixFile> Read() && {
    ZR_RETURN_IF_ERROR(DropTitle());
    if (rows_.empty()) return InvalidArgumentError("holds no matrix");
    ZR_RETURN_IF_ERROR(TakeLabels());
    const int size = Size(rows_);
    ZR_RETURN_IF_ERROR(CheckMatrixSize(size));
    ZR_ASSIGN_OR_RETURN(const std::vector<int> destinations, MatchColumns());
    for (const Record& row : rows_) {
      for (const std::string& cell : row.cells) style_.Observe(cell);
    }
    file_.times = {size, std::vector<double>(static_cast<size_t>(size) * size)};
    for (int from = 0; from < size; ++from) {
      rows_[from].cells.resize(size);
      for (int column = 0; column < size; ++column) {
        const int to = destinations[column];
        const std::string& cell = rows_[from].cells[column];
        if (from == to && (cell.empty() || cell == "-")) continue;
        const absl::StatusOr<double> seconds = ParseTravelTime(cell, unit_.value_or(1), style_);
        if (!seconds.ok()) {
          return AtLine(rows_[from].line, StrCat(Quoted(cell), " in column ", NameOfColumn(column),
                                                 " ", seconds.status().message()));
        }
        file_.times.seconds[from * size + to] = *seconds;
      }
    }
    file_.unit_is_assumed = !unit_;
    return std::move(file_);
  }

 private:
  // Even where its meaning is in doubt.
  bool IsTime(std::string_view cell) const {
    return MayHaveThousands(cell) || ParseTravelTime(cell, kHour, style_).ok() ||
           ParseTravelTime(cell, 1, style_).ok();
  }

  absl::Status CheckUnit(int line, std::string_view words) const {
    return unit_ ? absl::OkStatus() : WithContext(StrCat("line ", line), RefuseOtherUnit(words));
  }

  absl::Status DropTitle() {
    const auto first = std::ranges::find_if(rows_, [&](const Record& row) {
      const int filled = Size(row.cells) - static_cast<int>(std::ranges::count(row.cells, ""));
      return filled >= std::max(width_ - 1, std::min(width_, 2)) || IsTime(row.cells.front());
    });
    for (auto row = rows_.begin(); row != first; ++row) {
      for (const std::string& cell : row->cells) ZR_RETURN_IF_ERROR(CheckUnit(row->line, cell));
    }
    rows_.erase(rows_.begin(), first);
    return absl::OkStatus();
  }

  // The shape tells whether labels stand above, beside, or neither. Both leave it square, and then
  // the corner tells.
  absl::Status TakeLabels() {
    const int height = Size(rows_);
    const Cells& top = rows_.front().cells;
    const bool is_square = height == width_;
    const bool lacks_corner = is_square && Size(top) == width_ - 1 && !top.front().empty() &&
                              !IsTime(rows_.back().cells.front());
    const bool has_both = is_square && height > 1 && (lacks_corner || !IsTime(top.front()));
    const bool has_header = has_both || height == width_ + 1;
    if (!is_square && !has_header && height != width_ - 1) return WrongShape();
    if (has_header) {
      header_ = std::move(rows_.front());
      rows_.erase(rows_.begin());
    }
    if (has_both && !lacks_corner) {
      ZR_RETURN_IF_ERROR(CheckUnit(header_.line, header_.cells.front()));
      header_.cells.erase(header_.cells.begin());
    }
    if (has_both || height == width_ - 1) {
      for (Record& row : rows_) {
        file_.labels.push_back(std::move(row.cells.front()));
        row.cells.erase(row.cells.begin());
      }
    } else {
      file_.labels = header_.cells;
    }
    if (file_.labels.empty()) return absl::OkStatus();
    // A row too many or too few must not pass for labels.
    if (!has_both &&
        std::ranges::all_of(file_.labels,
                            [&](const std::string& label) { return IsTime(label); }) &&
        !AreInOrder(file_.labels)) {
      return WrongShape(height);
    }
    return Size(file_.labels) == Size(rows_) ? absl::OkStatus() : WrongShape(height);
  }

  static bool AreInOrder(const Cells& numbers) {
    return std::ranges::is_sorted(
        numbers, {}, [](const std::string& number) { return std::pair(number.size(), number); });
  }

  absl::Status WrongShape(std::optional<int> height = std::nullopt) const {
    return InvalidArgumentError(StrCat("has ", height.value_or(Size(rows_)), " rows of up to ",
                                       width_, " cells, but a matrix has as many rows as columns"));
  }

  // The row that each column stands for.
  absl::StatusOr<std::vector<int>> MatchColumns() const {
    IdIndex index;
    for (int row = 0; row < Size(file_.labels); ++row) {
      if (index.Add(file_.labels[row], row)) continue;
      return AtLine(rows_[row].line,
                    StrCat("the label ", Quoted(file_.labels[row]), " is used twice"));
    }
    if (header_.cells.empty()) return Sequence(Size(rows_));
    std::vector<int> rows;
    for (const std::string& label : header_.cells) {
      const std::optional<int> row = index.Find(label);
      if (!row || std::ranges::count(rows, *row) > 0) {
        return AtLine(header_.line, StrCat("the column ", Quoted(label), " has no row of its own"));
      }
      rows.push_back(*row);
    }
    if (rows.size() == rows_.size()) return rows;
    return AtLine(header_.line,
                  StrCat("names ", rows.size(), " columns for ", rows_.size(), " rows"));
  }

  std::string NameOfColumn(int column) const {
    if (!header_.cells.empty()) return Quoted(header_.cells[column]);
    return StrCat(column + (file_.labels.empty() ? 1 : 2));
  }

  std::vector<Record> rows_;
  NumberStyle style_;
  std::optional<double> unit_;
  int width_ = 0;
  Record header_;
  MatrixFile file_;
};

}  // namespace

absl::StatusOr<MatrixFile> ParseMatrixGrid(std::string_view text, std::optional<double> unit) {
  const char separator = SeparatorOf(text);
  ZR_ASSIGN_OR_RETURN(std::vector<Record> records, ReadRecords(text, separator));
  return GridReader(std::move(records), separator, unit).Read();
}

}  // namespace zoneroute
