#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/base/random.h"
#include "core/search/neighbours.h"
#include "core/search/route.h"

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
  void AddEndsOf(const Route& route, int cut) {
    Add(route.at(cut));
    Add(route.at(cut + 1));
  }
  void AddAll(const Route& route) {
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

// What the moves of one search share.
struct Workspace {
  Workspace(const Instance& instance, uint64_t seed)
      : neighbours(instance), active(instance.node_count()), random(seed) {}

  // Counts a change to `route`, which costs time in proportion to its length.
  void CountChange(const Route& route) {
    work += 1 + route.cut_count() / (route.timeline() != nullptr ? 4 : 32);
  }

  Neighbours neighbours;
  ActiveNodes active;
  Random random;
  int64_t work = 0;  // Effort so far, in units of about one arc priced. It stands in for a clock.
};

}  // namespace zoneroute
