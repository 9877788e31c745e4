#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/search/path/instance.h"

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
  void AddEndsOf(const auto& path, int cut) {
    Add(path.at(cut));
    Add(path.at(cut + 1));
  }
  void AddAll(const auto& path) {
    for (int position = 0; position <= path.cut_count(); ++position) Add(path.at(position));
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
