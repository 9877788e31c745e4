#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/search/movable.h"
#include "core/search/team/fleet.h"

namespace zoneroute {

// One van's path from its start to its end, which always knows its yield and whether it is
// feasible. For a while it need not be. It is Movable, by moves that save time and break no window
// further. Each change takes O(path).
class Tour {
 public:
  using Gain = Ticks;
  static constexpr MoveReach kReach = MoveReach::kQuick;
  static bool gains_from_chains() { return false; }

  // With no stops. `fleet` must outlive it.
  Tour(const Fleet& fleet, int van);

  const Fleet::Van& van() const { return *van_; }
  std::span<const Node> stops() const { return std::span(path_).subspan(1, stop_count()); }
  int stop_count() const { return Size(path_) - 2; }
  int cut_count() const { return Size(path_) - 1; }
  Node at(int position) const { return path_[position]; }
  // Negative for a node that is not on the path.
  int position(Node node) const { return positions_[node]; }
  Ticks ArcAt(int cut) const { return arcs_[cut]; }
  Ticks Arc(Node from, Node to) const { return fleet_->Leg(from, to); }
  int CutBefore(Node node, Node /*coming_from*/) const { return positions_[node] - 1; }
  int CutAfter(Node node) const { return positions_[node]; }

  const Yield& yield() const { return yield_; }
  // The time and the capacity that are left. Waiting counts as left.
  Ticks spare_time() const { return van_->deadline - van_->departure - yield_.busy; }
  int64_t spare_load() const { return van_->capacity - load_; }
  bool is_on_time() const { return stop_count() == 0 || (spare_time() >= 0 && warp_ == 0); }
  bool is_feasible() const { return is_on_time() && spare_load() >= 0; }

  bool is_timed() const { return fleet_->has_windows(); }
  static bool is_late() { return false; }  // Ejection mends lateness, and the moves do not try to.
  // Only if it is timed: the first and last moments at which service can start at a position.
  Ticks EarliestAt(int position) const { return times_[position].earliest; }
  Ticks LatestAt(int position) const { return times_[position].latest; }

  // The positions, first and last, of the stops whose removal could help it to be on time.
  std::pair<int, int> Culprits() const;

  // The time that `stop` would add at `cut`, and what taking out `position` would save.
  Ticks AddedBy(Node stop, int cut) const {
    return Arc(path_[cut], stop) + Arc(stop, path_[cut + 1]) - arcs_[cut];
  }
  Ticks SavedWithout(int position) const {
    return arcs_[position - 1] + arcs_[position] - Arc(path_[position - 1], path_[position + 1]);
  }
  // By how much windows and the deadline would be missed with `stop` at `cut`. 0 if they are met.
  Ticks OverrunWith(Node stop, int cut) const;

  std::optional<Ticks> TimeExchange(const Cuts& sorted, Ticks gain, int64_t& work) const;
  std::optional<Ticks> TimeReversal(int first, int second, Ticks gain, int64_t& work) const;

  void Exchange(int first, int second, int third);
  void Reverse(int first, int second);
  // Puts `stops` in place of the `count` stops after `cut`.
  void Splice(int cut, int count, std::span<const Node> stops);

 private:
  struct Times {
    Ticks earliest = 0;  // As if a van that is late went back in time.
    Ticks latest = 0;
  };

  // `node_at` gives a new order of positions `first` + 1 to `last`.
  template <typename NodeAt>
  std::optional<Ticks> IfNoLater(int first, int last, Ticks gain, int64_t& work,
                                 NodeAt node_at) const;
  void Reprice(int first_cut, int last_cut);
  void Reindex(int first_position, int last_position);
  void Retime();

  const Fleet* fleet_;
  const Fleet::Van* van_;
  std::vector<Node> path_;
  std::vector<Ticks> arcs_;         // By cut.
  std::vector<int16_t> positions_;  // By node.
  std::vector<Times> times_;        // By position.
  Yield yield_;
  int64_t load_ = 0;
  Ticks warp_ = 0;  // How far back in time it would have to go, in all.
};

}  // namespace zoneroute
