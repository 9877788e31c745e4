#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/search/path/instance.h"

namespace zoneroute {

template <typename Arc>
struct Neighbour {
  Node node = 0;
  Arc arc{};
};

// For each node, the few nodes worth driving to next. Moves try only these arcs. A list is built on
// first use, so a search that the clock cuts short does not pay for all of them.
template <typename Arc>
class Neighbours {
 public:
  // It gives a node's list, the cheapest arc first.
  using Builder = std::function<std::vector<Neighbour<Arc>>(Node)>;

  Neighbours(int node_count, Builder build) : build_(std::move(build)), lists_(node_count) {}

  // `from` must not be an end.
  std::span<const Neighbour<Arc>> Of(Node from) {
    if (lists_[from].empty()) lists_[from] = build_(from);
    return lists_[from];
  }

 private:
  Builder build_;
  std::vector<std::vector<Neighbour<Arc>>> lists_;
};

}  // namespace zoneroute
