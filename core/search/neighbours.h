#pragma once

#include <span>
#include <vector>

#include "core/search/instance.h"

namespace zoneroute {

// For each node, the few nodes worth driving to next. Moves try only these arcs. A list is built on
// first use, in O(nodes), so a search that the clock cuts short does not pay for all of them.
class Neighbours {
 public:
  struct Entry {
    Node node = 0;
    Cost arc;
  };

  explicit Neighbours(const Instance& instance)
      : instance_(instance), lists_(instance.node_count()) {}

  // Cheapest arc first. `from` must not be the end.
  std::span<const Entry> Of(Node from) {
    if (lists_[from].empty()) lists_[from] = Build(from);
    return lists_[from];
  }

 private:
  std::vector<Entry> Build(Node from) const;

  const Instance& instance_;
  std::vector<std::vector<Entry>> lists_;
};

}  // namespace zoneroute
