#include "core/planner/portfolio.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace zoneroute {

void Portfolio::Add(ZoneRule rule, double preference) {
  if (std::ranges::count(entries_, rule, &Entry::rule) == 0) {
    entries_.push_back({std::move(rule), preference});
  }
}

bool Portfolio::RunSlice(bool keep_going) {
  std::vector<Entry*> waiting;
  const auto consider = [&](Entry& entry) {
    if (!entry.refiner || !entry.refiner->has_spent_default_effort()) waiting.push_back(&entry);
  };
  std::ranges::for_each(entries_, consider);
  if (yardstick_) consider(*yardstick_);
  if (waiting.empty()) {
    if (!keep_going || first()->is_finished()) return false;
    waiting.push_back(&entries_[Ranking().front()]);
    if (yardstick_) waiting.push_back(&*yardstick_);
  }

  Entry& entry = *waiting[turn_++ % waiting.size()];
  if (!scale_) scale_ = TimeScale(problem_);
  if (!entry.refiner)
    entry.refiner = std::make_unique<Refiner>(problem_, *scale_, entry.rule, keep_);
  entry.refiner->RunSlice();
  return true;
}

std::vector<int> Portfolio::Ranking() const {
  std::vector<int> ranking = Sequence(Size(entries_));
  std::erase_if(ranking, [&](int index) { return !entries_[index].refiner; });
  std::ranges::stable_sort(ranking, {}, [&](int index) {
    return std::tuple(entries_[index].refiner->best_cost().Faults(), -entries_[index].preference);
  });
  return ranking;
}

std::vector<const Refiner*> Portfolio::Ranked() const {
  std::vector<const Refiner*> ranked;
  for (const int index : Ranking()) ranked.push_back(entries_[index].refiner.get());
  return ranked;
}

}  // namespace zoneroute
