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

  bool WouldKeep(const Cost& cost) const {
    return Size(entries_) < capacity_ || cost < entries_.back().cost;
  }

  void Offer(const Cost& cost, const std::vector<Node>& path) {
    if (!WouldKeep(cost) || std::ranges::count(entries_, path, &Entry::path) > 0) return;
    entries_.insert(std::ranges::upper_bound(entries_, cost, {}, &Entry::cost), {cost, path});
    if (Size(entries_) > capacity_) entries_.pop_back();
  }
  void Offer(const Route& route) { Offer(route.cost(), route.path()); }

  // The cheapest first; among equals, the earliest.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  int capacity_;
  std::vector<Entry> entries_;
};

}  // namespace zoneroute
