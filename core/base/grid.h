#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace zoneroute {

// A dense row-major table.
template <typename T>
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int columns, const T& value = T())
      : rows_(rows), columns_(columns), cells_(static_cast<size_t>(rows) * columns, value) {}

  int rows() const { return rows_; }
  std::span<const T> cells() const { return cells_; }

  T& operator()(int row, int column) { return cells_[Offset(row) + column]; }
  const T& operator()(int row, int column) const { return cells_[Offset(row) + column]; }
  std::span<T> Row(int row) { return std::span(cells_).subspan(Offset(row), columns_); }
  std::span<const T> Row(int row) const { return cells().subspan(Offset(row), columns_); }

 private:
  size_t Offset(int row) const { return static_cast<size_t>(row) * columns_; }

  int rows_ = 0;
  int columns_ = 0;
  std::vector<T> cells_;
};

}  // namespace zoneroute
