#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/base/ranges.h"
#include "core/search/path/ticks.h"

namespace zoneroute {

// A place in a row of a LegTable.
enum LegColumn : int16_t;

// The leg between each two nodes of a fleet's problem. The search spends most of its time waiting
// for these cells, so they are laid out for the cache: nodes that lie near each other have columns
// near each other, and the table is kept both ways round, so that nobody reads down a column.
class LegTable {
 public:
  LegTable() = default;
  // `leg` gives the leg between two nodes. The first `stop_count` of them keep that many columns
  // among themselves, and the rest keep their own numbers. O(nodes^2).
  template <typename Leg>
  LegTable(int node_count, int stop_count, Leg leg) : LegTable(node_count) {
    OrderByPlace(std::span(nodes_).first(stop_count), leg);
    for (int column = 0; column < size_; ++column)
      columns_[nodes_[column]] = static_cast<LegColumn>(column);
    for (int row = 0; row < size_; ++row) {
      std::ranges::transform(nodes_, cells_.get() + Offset(row),
                             [&, from = nodes_[row]](int to) { return leg(from, to); });
    }
    Transpose();
  }

  bool empty() const { return size_ == 0; }
  LegColumn ColumnOf(int node) const { return columns_[node]; }
  int NodeAt(int column) const { return nodes_[column]; }

  Ticks Between(LegColumn from, LegColumn to) const { return cells_[Offset(from) + to]; }
  // The legs from one node, and those to it, by the other node's column.
  std::span<const Ticks> From(int node) const { return Row(columns_[node]); }
  std::span<const Ticks> To(int node) const { return Row(size_ + columns_[node]); }

 private:
  explicit LegTable(int node_count);

  static void OrderByPlace(std::span<int> nodes, const std::function<Ticks(int, int)>& leg);
  void Transpose();
  size_t Offset(int row) const { return static_cast<size_t>(row) * size_; }
  std::span<const Ticks> Row(int row) const { return {cells_.get() + Offset(row), nodes_.size()}; }

  int size_ = 0;
  std::vector<int> nodes_;          // By column.
  std::vector<LegColumn> columns_;  // By node.
  // The table, and then its transpose. A vector would first fill them with zeros.
  using Cells = Ticks[];  // NOLINT(modernize-avoid-c-arrays)
  std::unique_ptr<Cells> cells_;
};

}  // namespace zoneroute
