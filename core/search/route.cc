#include "core/search/route.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace zoneroute {
namespace {

// How late `route` may become through a change that saves `arc_gain`, and still be better than
// before. Negative if no lateness would do.
Ticks LatenessAllowed(const Route& route, const Cost& arc_gain) {
  if (arc_gain.missing_roads > 0) return std::numeric_limits<Ticks>::max();
  if (arc_gain.missing_roads < 0) return -1;
  return route.cost().lateness - (arc_gain.IsPositive() ? 0 : 1);
}

}  // namespace

Route::Route(const Instance& instance, std::vector<Node> path, Windows windows)
    : instance_(&instance),
      path_(std::move(path)),
      positions_(instance.node_count()),
      arcs_(instance.node_count()) {
  if (windows == Windows::kHonour && instance.has_windows()) {
    timeline_.emplace(instance);
    drives_.resize(instance.node_count());
  }
  Reindex(0, cut_count());
  for (int cut = 0; cut < cut_count(); ++cut) Reprice(cut);
  Retime();
}

template <typename Change>
std::optional<Cost> Route::WithLateness(int first, Cost gain, int64_t& work, Change change) const {
  const Ticks allowed = LatenessAllowed(*this, gain);
  if (allowed < 0) return std::nullopt;
  Timeline::Walk walk(*timeline(), first, allowed);
  const Ticks lateness = change(walk);
  work += walk.steps();
  if (lateness > allowed) return std::nullopt;
  gain.lateness = cost_.lateness - lateness;
  return gain;
}

std::optional<Cost> Route::TimeExchange(const Cuts& sorted, const Cost& arc_gain,
                                        int64_t& work) const {
  return WithLateness(sorted[0], arc_gain, work, [&](Timeline::Walk& walk) {
    const auto [first, second, third] = sorted;
    return walk.Follow(second + 1, third).Follow(first + 1, second).FinishFrom(third + 1);
  });
}

std::optional<Cost> Route::TimeReversal(int first, int second, const Cost& arc_gain,
                                        int64_t& work) const {
  return WithLateness(first, arc_gain, work, [&](Timeline::Walk& walk) {
    for (int position = second; position > first && !walk.exceeded(); --position) {
      walk.Visit(path_[position]);
    }
    return walk.FinishFrom(second + 1);
  });
}

void Route::Exchange(int first, int second, int third) {
  std::rotate(path_.begin() + first + 1, path_.begin() + second + 1, path_.begin() + third + 1);
  Reindex(first + 1, third);
  for (const int cut : {first, first + third - second, third}) Reprice(cut);
  Retime();
}

void Route::Reverse(int first, int second) {
  std::reverse(path_.begin() + first + 1, path_.begin() + second + 1);
  Reindex(first + 1, second);
  for (int cut = first; cut <= second; ++cut) Reprice(cut);
  Retime();
}

void Route::Remove(Node node) {
  const int position = positions_[node];
  cost_ -= std::exchange(arcs_[node], {});
  path_.erase(path_.begin() + position);
  Reindex(position, cut_count());
  Reprice(position - 1);
  Retime();
}

void Route::Insert(Node node, int cut) {
  path_.insert(path_.begin() + cut + 1, node);
  Reindex(cut + 1, cut_count());
  Reprice(cut);
  Reprice(cut + 1);
  Retime();
}

void Route::Reindex(int first_position, int last_position) {
  for (int position = first_position; position <= last_position; ++position) {
    positions_[path_[position]] = position;
  }
}

void Route::Reprice(int cut) {
  const Cost arc = instance_->Arc(path_[cut], path_[cut + 1]);
  cost_ += arc - std::exchange(arcs_[path_[cut]], arc);
  if (timeline_) drives_[path_[cut]] = instance_->Drive(path_[cut], path_[cut + 1]);
}

void Route::Retime() {
  if (!timeline_) return;
  timeline_->Summarise(path_, drives_);
  cost_.lateness = timeline_->lateness();
}

}  // namespace zoneroute
