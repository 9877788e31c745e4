#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/search/team/fleet.h"

namespace zoneroute {

// For each node, the stops and ends that are soonest reached from it. A list is built on first use,
// in O(nodes).
class NearestNodes {
 public:
  struct Entry {
    Node node = 0;
    Ticks arc = 0;
  };

  // Only `candidates` appear in lists.
  NearestNodes(const Fleet& fleet, std::vector<Node> candidates)
      : fleet_(fleet), candidates_(std::move(candidates)), lists_(fleet.node_count()) {}

  // The nearest first.
  std::span<const Entry> Of(Node from) {
    if (lists_[from].empty()) lists_[from] = Build(from);
    return lists_[from];
  }

 private:
  std::vector<Entry> Build(Node from) const;

  const Fleet& fleet_;
  std::vector<Node> candidates_;
  std::vector<std::vector<Entry>> lists_;
};

}  // namespace zoneroute
