#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace zoneroute {

// A CSV file as people save them. Cells may be parted by commas, semicolons, tabs or bars, and
// quoted. The header is the early line that names the most columns, so a title may stand above it.
// Cells stay text: "01" is not 1, and "NA" is not missing.
class Table {
 public:
  // The names that a column may go by, the usual one first. Letter case, punctuation, spaces,
  // anything in brackets and a unit of time at the end do not count.
  using Column = std::vector<std::string_view>;

  struct Row {
    int line = 0;                    // Where it begins in the file, counting from 1.
    std::vector<std::string> cells;  // By column, trimmed. Blank if the file lacks the column.
    absl::Status fault;              // If its cells cannot be matched to the header's.
  };

  // Fails if two columns go by names of the same one. Other columns are passed over.
  static absl::StatusOr<Table> Parse(std::string text, std::span<const Column> columns);

  char separator() const { return separator_; }
  int width() const { return static_cast<int>(header_.size()); }
  bool Has(int column) const { return places_[column] >= 0; }
  // As the file spells it. The file must have the column.
  const std::string& HeadingOf(int column) const { return header_[places_[column]]; }
  std::vector<std::string> OtherHeadings() const;
  // All that stands above the header.
  std::string_view Title() const { return std::string_view(text_).substr(0, header_offset_); }
  // INVALID_ARGUMENT, with the names that would do, unless the file has one of these.
  absl::Status RequireAny(std::initializer_list<int> columns) const;

  // Passes over empty rows, and repeats of the header.
  void ForEachRow(absl::FunctionRef<void(const Row&)> visit) const;
  // Likewise, up to the first faulty row or error, which it gives with the line.
  absl::Status ForEachRowUntilError(absl::FunctionRef<absl::Status(const Row&)> visit) const;

 private:
  std::vector<Column> columns_;
  std::string text_;
  char separator_ = ',';
  std::vector<std::string> header_;
  int header_line_ = 0;
  size_t header_offset_ = 0;
  size_t body_offset_ = 0;
  std::vector<int> places_;  // Of each column in the header, or -1.
};

}  // namespace zoneroute
