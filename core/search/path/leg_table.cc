#include "core/search/path/leg_table.h"

#include <algorithm>
#include <utility>

namespace zoneroute {
namespace {

constexpr int kCellsInCacheLine = 8;

}  // namespace

LegTable::LegTable(int node_count, int stop_count, std::function<Ticks(int, int)> leg)
    : size_(node_count), leg_(std::move(leg)), nodes_(Sequence(node_count)), columns_(node_count) {
  OrderByPlace(std::span(nodes_).first(stop_count));
  for (int column = 0; column < size_; ++column)
    columns_[nodes_[column]] = static_cast<LegColumn>(column);
}

// Halves the nodes by which of two far ones they are nearer to, as FastMap (Faloutsos and Lin 1995)
// does, and then each half again.
// NOLINTNEXTLINE(misc-no-recursion): its depth is logarithmic.
void LegTable::OrderByPlace(std::span<int> nodes) const {
  if (Size(nodes) <= kCellsInCacheLine) return;
  const auto furthest_from = [&](int from) {
    return std::ranges::max(nodes, {}, [&](int to) { return leg_(from, to); });
  };
  const int one = furthest_from(nodes.front());
  const int other = furthest_from(one);
  std::vector<std::pair<Ticks, int>> ranked;
  for (const int node : nodes) ranked.emplace_back(leg_(one, node) - leg_(other, node), node);
  std::ranges::sort(ranked);
  std::ranges::transform(ranked, nodes.begin(), &std::pair<Ticks, int>::second);
  OrderByPlace(nodes.first(nodes.size() / 2));
  OrderByPlace(nodes.subspan(nodes.size() / 2));
}

void LegTable::Transpose() {
  constexpr int kTile = 4 * kCellsInCacheLine;
  Ticks* const cells = cells_.get();
  const int size = size_;
  for (int left = 0; left < size; left += kTile) {
    for (int top = 0; top < size; top += kTile) {
      for (int column = left; column < std::min(left + kTile, size); ++column) {
        for (int row = top; row < std::min(top + kTile, size); ++row)
          cells[Offset(size + column) + row] = cells[Offset(row) + column];
      }
    }
  }
}

}  // namespace zoneroute
