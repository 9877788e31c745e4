#pragma once

#include <optional>
#include <vector>

#include "core/search/cost.h"
#include "core/search/instance.h"
#include "core/search/movable.h"
#include "core/search/timeline.h"

namespace zoneroute {

// A path from the origin to the end that moves change in place, and that always knows its cost.
// It is Movable. Stops may be taken out for a while.
class Route {
 public:
  using Gain = Cost;
  static constexpr MoveReach kReach = MoveReach::kThorough;

  enum class Windows : bool { kIgnore, kHonour };

  // `instance` must outlive the route.
  Route(const Instance& instance, std::vector<Node> path, Windows windows = Windows::kHonour);

  const Instance& instance() const { return *instance_; }
  const std::vector<Node>& path() const { return path_; }
  int cut_count() const { return Size(path_) - 1; }
  const Cost& cost() const { return cost_; }

  Node at(int position) const { return path_[position]; }
  int position(Node node) const { return positions_[node]; }
  const Cost& ArcAt(int cut) const { return arcs_[path_[cut]]; }
  Cost Arc(Node from, Node to) const { return instance_->Arc(from, to); }

  // Null where time does not matter.
  const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }
  bool is_timed() const { return timeline_.has_value(); }
  bool gains_from_chains() const { return !is_timed() && !instance_->zone_order_binds(); }
  bool is_late() const { return cost_.lateness > 0; }

  // The cut before the run of stops that share the location of `node`, or before `node` itself if
  // `coming_from` is there too.
  int CutBefore(Node node, Node coming_from) const {
    int cut = positions_[node] - 1;
    if (instance_->SameLocation(node, coming_from)) return cut;
    while (cut > 0 && ArcAt(cut).location_changes == 0) --cut;
    return cut;
  }

  // The cut after the run of stops that share the location of `node`.
  int CutAfter(Node node) const {
    int cut = positions_[node];
    while (cut < cut_count() && ArcAt(cut).location_changes == 0) ++cut;
    return cut;
  }

  std::optional<Cost> TimeExchange(const Cuts& sorted, const Cost& arc_gain, int64_t& work) const;
  std::optional<Cost> TimeReversal(int first, int second, const Cost& arc_gain,
                                   int64_t& work) const;

  void Exchange(int first, int second, int third);
  void Reverse(int first, int second);
  void Remove(Node node);
  void Insert(Node node, int cut);

 private:
  // `change` leads a walk from position `first` along the changed path, and gives its lateness.
  template <typename Change>
  std::optional<Cost> WithLateness(int first, Cost gain, int64_t& work, Change change) const;

  void Reindex(int first_position, int last_position);
  void Reprice(int cut);
  void Retime();

  const Instance* instance_;
  std::vector<Node> path_;
  std::vector<int> positions_;  // By node.
  std::vector<Cost> arcs_;      // By node: the arc that leaves it.
  std::vector<Ticks> drives_;   // The same arcs' times. Empty without a timeline.
  std::optional<Timeline> timeline_;
  Cost cost_;
};

}  // namespace zoneroute
