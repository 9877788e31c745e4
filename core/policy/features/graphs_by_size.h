#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/base/ranges.h"
#include "core/policy/features/features.h"

namespace zoneroute {

// The graphs of a batch in rows, the largest first. Those that decoding has not finished are then
// always the first so many, and a BatchDecoder can drop the rest.
class GraphsBySize {
 public:
  explicit GraphsBySize(std::span<const Features* const> graphs)
      : indices_(Sequence(Size(graphs))) {
    std::ranges::stable_sort(indices_, std::greater(),
                             [&](int index) { return graphs[index]->size(); });
    graphs_.reserve(graphs.size());
    for (const int index : indices_) graphs_.push_back(graphs[index]);
  }

  // By row: the graph, and its place among those given.
  const std::vector<const Features*>& graphs() const { return graphs_; }
  const std::vector<int>& indices() const { return indices_; }

  int zone_count(int row) const { return graphs_[row]->size() - 1; }
  // How many graphs have zones left after so many steps.
  int64_t UnfinishedAfter(int steps) const {
    return std::ranges::count_if(graphs_,
                                 [&](const Features* graph) { return graph->size() - 1 > steps; });
  }

 private:
  std::vector<int> indices_;
  std::vector<const Features*> graphs_;
};

}  // namespace zoneroute
