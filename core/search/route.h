#pragma once

#include <optional>
#include <vector>

#include "core/search/cost.h"
#include "core/search/instance.h"
#include "core/search/timeline.h"

namespace zoneroute {

// A path from the origin to the end that moves change in place, and that always knows its cost.
// Cut `p` is the arc from position p to p + 1. Stops may be taken out for a while.
class Route {
 public:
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

  // Null where time does not matter.
  const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }
  bool is_late() const { return cost_.lateness > 0; }

  // The cut before the run of stops that share the location of `node`, or before `node` itself if
  // `coming_from` is there too.
  int CutBefore(Node node, Node coming_from) const {
    int cut = positions_[node] - 1;
    if (instance_->SameLocation(node, coming_from)) return cut;
    while (cut > 0 && ArcAt(cut).location_changes == 0) --cut;
    return cut;
  }

  // Swaps the two segments between cuts first < second < third.
  void Exchange(int first, int second, int third);
  // Reverses the segment between cuts first < second.
  void Reverse(int first, int second);
  void Remove(Node node);
  void Insert(Node node, int cut);

 private:
  void Reindex(int first_position, int last_position);
  void Reprice(int cut);
  void Retime();

  const Instance* instance_;
  std::vector<Node> path_;
  std::vector<int> positions_;  // By node.
  std::vector<Cost> arcs_;      // By node: the arc that leaves it.
  std::optional<Timeline> timeline_;
  Cost cost_;
};

// How late `route` may become through a change that saves `arc_gain`, and still be better than
// before. Negative if no lateness would do.
Ticks LatenessAllowed(const Route& route, const Cost& arc_gain);

}  // namespace zoneroute
