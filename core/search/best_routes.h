#pragma once

#include <algorithm>
#include <vector>

#include "core/search/route.h"

namespace zoneroute {

// The cheapest distinct routes among those offered.
class BestRoutes {
 public:
  struct Entry {
    Cost cost;
    std::vector<Node> path;
  };

  explicit BestRoutes(int capacity) : capacity_(capacity) {}

  void Offer(const Route& route) {
    if (Size(entries_) == capacity_ && route.cost() >= entries_.back().cost) return;
    const auto same = [&](const Entry& entry) { return entry.path == route.path(); };
    if (std::ranges::any_of(entries_, same)) return;
    entries_.insert(std::ranges::upper_bound(entries_, route.cost(), {}, &Entry::cost),
                    {route.cost(), route.path()});
    if (Size(entries_) > capacity_) entries_.pop_back();
  }

  // The cheapest first; among equals, the earliest.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  int capacity_;
  std::vector<Entry> entries_;
};

}  // namespace zoneroute
