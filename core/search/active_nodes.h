#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/search/movable.h"

namespace zoneroute {

// The nodes around which a move might now pay, each at most once, oldest first.
class ActiveNodes {
 public:
  explicit ActiveNodes(int node_count) : queued_(node_count) {}

  bool empty() const { return queue_.empty(); }

  void Add(Node node) {
    if (queued_[node] != 0) return;
    queued_[node] = 1;
    queue_.push_back(node);
  }
  void AddEndsOf(const Movable auto& route, int cut) {
    Add(route.at(cut));
    Add(route.at(cut + 1));
  }
  void AddAll(const Movable auto& route) {
    for (const Node node : route.path()) Add(node);
  }

  Node Take() {
    const Node node = queue_.front();
    queue_.pop_front();
    queued_[node] = 0;
    return node;
  }

 private:
  std::deque<Node> queue_;
  std::vector<uint8_t> queued_;
};

}  // namespace zoneroute
