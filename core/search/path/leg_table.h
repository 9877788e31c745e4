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
//
// A table that is not *whole* works its legs out as they are needed, and remembers a few for each
// node. It is then for one thread at a time.
class LegTable {
 public:
  LegTable() = default;
  // `leg` gives the leg between two nodes. The first `stop_count` of them keep that many columns
  // among themselves, and the rest keep their own numbers. O(nodes^2) if it is to be whole, and
  // otherwise O(nodes * log(nodes)).
  template <typename Leg>
  LegTable(int node_count, int stop_count, Leg leg, bool is_whole)
      : LegTable(node_count, stop_count, leg) {
    if (!is_whole) {
      recent_.resize(static_cast<size_t>(size_) << kRecentBits);
      return;
    }
    cells_ = std::make_unique_for_overwrite<Cells>(Offset(2 * size_));
    for (int row = 0; row < size_; ++row) {
      std::ranges::transform(nodes_, cells_.get() + Offset(row),
                             [&, from = nodes_[row]](int to) { return leg(from, to); });
    }
    Transpose();
  }

  bool empty() const { return size_ == 0; }
  bool is_whole() const { return cells_ != nullptr; }
  LegColumn ColumnOf(int node) const { return columns_[node]; }
  int NodeAt(int column) const { return nodes_[column]; }

  Ticks Between(LegColumn from, LegColumn to) const {
    return is_whole() ? cells_[Offset(from) + to] : Recall(from, to);
  }
  // Of a whole table: the legs from one node, and those to it, by the other node's column.
  std::span<const Ticks> From(int node) const { return Row(columns_[node]); }
  std::span<const Ticks> To(int node) const { return Row(size_ + columns_[node]); }

 private:
  // A recent leg's place is given by the low bits of its column. Its cell holds the leg, and below
  // that the high bits plus 1.
  static constexpr int kRecentBits = 7;
  static constexpr int kTagBits = 9;

  LegTable(int node_count, int stop_count, std::function<Ticks(int, int)> leg);

  void OrderByPlace(std::span<int> nodes) const;
  void Transpose();
  size_t Offset(int row) const { return static_cast<size_t>(row) * size_; }
  std::span<const Ticks> Row(int row) const { return {cells_.get() + Offset(row), nodes_.size()}; }

  Ticks Recall(LegColumn from, LegColumn to) const {
    int64_t& cell = recent_[from << kRecentBits | (to & ((1 << kRecentBits) - 1))];
    const int64_t tag = (to >> kRecentBits) + 1;
    if ((cell & ((1 << kTagBits) - 1)) != tag)
      cell = CountOf(leg_(nodes_[from], nodes_[to])) << kTagBits | tag;
    return Ticks{cell >> kTagBits};
  }

  int size_ = 0;
  std::function<Ticks(int, int)> leg_;
  std::vector<int> nodes_;          // By column.
  std::vector<LegColumn> columns_;  // By node.
  // The table, and then its transpose. A vector would first fill them with zeros.
  using Cells = Ticks[];  // NOLINT(modernize-avoid-c-arrays)
  std::unique_ptr<Cells> cells_;
  mutable std::vector<int64_t> recent_;
};

}  // namespace zoneroute
