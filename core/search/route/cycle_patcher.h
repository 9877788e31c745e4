#pragma once

#include <cstdint>
#include <vector>

#include "core/search/route/route.h"

namespace zoneroute {

// Karp's patching (1979). It gives each node a successor at the least total travel time, which
// makes several cycles, and then splices those into one path. On strongly asymmetric matrices that
// is nearly the shortest route, where local moves alone stall. Ignores zones and windows.
// O(nodes^3) at worst, in steps of O(nodes^2).
class CyclePatcher {
 public:
  // `pricing` must have at least two stops, and outlive the patcher.
  explicit CyclePatcher(const RoutePricing& pricing);

  bool done() const { return assigned_ == count_; }

  // Gives one more node a successor, along a shortest augmenting path. Returns the work spent.
  int64_t AssignNext();

  // The free stops, once it is done.
  std::vector<Node> Order() const;

 private:
  // In here, nodes count the free stops from 1. Node 0 is the start as a tail and the end as a
  // head.
  double Travel(Node from, Node to) const;

  const RoutePricing& pricing_;
  int count_;
  int assigned_ = 0;
  std::vector<Node> successor_;
  std::vector<Node> predecessor_;
  std::vector<double> head_price_;
};

}  // namespace zoneroute
