#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/time/civil_time.h"

#include "core/training/data/route_trace.h"

namespace zoneroute {

// Keeps something of each of the latest routes, for as many as fit in an amount of memory, and for
// one at least. Within a day the routes' keys decide, which favours no depot.
template <typename Item>
class LatestRoutes {
 public:
  explicit LatestRoutes(int64_t most_bytes, int most_routes = std::numeric_limits<int>::max())
      : most_bytes_(most_bytes), most_routes_(most_routes) {}

  void Offer(const RouteTrace& route, int64_t bytes, Item item) {
    const int place = offered_++;
    kept_.emplace(std::tuple(route.day, route.key, place), Entry{place, bytes, std::move(item)});
    bytes_ += bytes;
    while (Size(kept_) > most_routes_ || (bytes_ > most_bytes_ && Size(kept_) > 1)) {
      bytes_ -= kept_.begin()->second.bytes;
      kept_.erase(kept_.begin());
    }
  }

  int offered() const { return offered_; }
  int kept() const { return Size(kept_); }

  // In the order in which they were offered.
  std::vector<Item> Take() && {
    std::vector<Entry*> entries;
    entries.reserve(kept_.size());
    for (auto& [rank, entry] : kept_) entries.push_back(&entry);
    std::ranges::sort(entries, {}, &Entry::place);
    std::vector<Item> items;
    items.reserve(entries.size());
    for (Entry* entry : entries) items.push_back(std::move(entry->item));
    kept_.clear();
    return items;
  }

 private:
  struct Entry {
    int place = 0;
    int64_t bytes = 0;
    Item item;
  };

  int64_t most_bytes_;
  int most_routes_;
  std::map<std::tuple<absl::CivilDay, uint64_t, int>, Entry> kept_;
  int64_t bytes_ = 0;
  int offered_ = 0;
};

}  // namespace zoneroute
