#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/search/refiner.h"

namespace zoneroute {

// Searches of one problem under several zone rules, which take turns. `problem` must outlive it,
// and pass CheckReachability.
class Portfolio {
 public:
  // Each search remembers its `keep` best routes.
  Portfolio(const RouteProblem& problem, int keep) : problem_(problem), keep_(keep) {}

  // Among searches whose routes have equal faults, that with the highest `preference` is best.
  // A rule that is already there is not added again.
  void Add(ZoneRule rule, double preference = 0);
  // Also searches with zones ignored, for comparison.
  void AddYardstick() { yardstick_ = Entry{ZoneRule::Ignore()}; }

  // Runs a slice of the next search that has not had its default effort. Once all have, and with
  // `keep_going`, it runs the best, in turn with the yardstick. Returns false if it ran nothing.
  bool RunSlice(bool keep_going);

  // Null until it has had a slice.
  const Refiner* first() const { return entries_.empty() ? nullptr : entries_[0].refiner.get(); }
  const Refiner* yardstick() const { return yardstick_ ? yardstick_->refiner.get() : nullptr; }
  // Those that have had a slice, the best first.
  std::vector<const Refiner*> Ranked() const;

 private:
  struct Entry {
    ZoneRule rule;
    double preference = 0;
    std::unique_ptr<Refiner> refiner;
  };

  std::vector<int> Ranking() const;

  const RouteProblem& problem_;
  int keep_;
  std::optional<TimeScale> scale_;
  std::vector<Entry> entries_;
  std::optional<Entry> yardstick_;
  size_t turn_ = 0;
};

}  // namespace zoneroute
