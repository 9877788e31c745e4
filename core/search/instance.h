#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "core/model/route_problem.h"
#include "core/search/cost.h"
#include "core/search/node.h"
#include "core/search/time_scale.h"
#include "core/search/zone_rule.h"

namespace zoneroute {

// The first node, where the locked stops leave the vehicle. The free stops follow, and then the
// end.
inline constexpr Node kOrigin = 0;

// When a node may be served, counted from departure.
struct NodeTimes {
  Ticks service = 0;
  Ticks earliest = 0;
  Ticks latest = kHorizon;
  Ticks tolerated = kHorizon;  // The last start that does not count as late.

  bool has_window() const { return earliest > 0 || tolerated < kHorizon; }
  Ticks LatenessAt(Ticks start) const { return start > tolerated ? start - latest : 0; }
};

// A problem and a zone rule as the search sees them: the cost of each arc and the times of each
// node. Locks hold by construction. `problem` must outlive it, and pass CheckReachability.
class Instance {
 public:
  Instance(const RouteProblem& problem, const TimeScale& scale, const ZoneRule& rule);

  int node_count() const { return Size(places_); }
  int stop_count() const { return node_count() - 2; }
  Node end() const { return node_count() - 1; }

  bool has_windows() const { return has_windows_; }
  const NodeTimes& times(Node node) const { return times_[node]; }

  // Under an order, zones count from 1 along it. Stops that share a location share a zone.
  int zone(Node node) const { return places_[node].zone; }
  bool has_zone_order() const { return ordered_; }
  // Whether nothing could give a route cause to leave that order: no window, and all roads open.
  // Only arcs within a zone and to the next then matter, which makes the search much easier.
  bool zone_order_binds() const { return zone_order_binds_; }
  // What a route that keeps to the zone rule costs in zone steps.
  int least_zone_steps() const { return zone(end()) * ZoneSteps(1); }
  // Whether such a route could have this arc.
  bool KeepsZoneOrder(Node from, Node to) const {
    return !ordered_ || zone(to) == zone(from) || zone(to) == zone(from) + 1;
  }

  bool SameLocation(Node a, Node b) const { return places_[a].site == places_[b].site; }

  // The part of an arc's cost that needs no look at the matrix.
  Cost ArcWithoutRoad(Node from, Node to) const {
    return {.location_changes = SameLocation(from, to) ? 0 : 1,
            .zone_steps = ZoneSteps(zone(to) - zone(from))};
  }

  // Everything but lateness, which no single arc decides. A missing road takes no time.
  Cost Arc(Node from, Node to) const {
    double seconds = Seconds(from, to);
    Cost cost = ArcWithoutRoad(from, to);
    if (seconds >= closed_from_) {
      cost.missing_roads = seconds == kInfinity ? kMissingRoad : 1;
      cost.travel = Drive(from, to);
      return cost;
    }
    if (both_ways_ && from != kOrigin && to != end()) {
      seconds += kWayBackShare * (std::clamp(Seconds(to, from), kShortestWayBack * seconds,
                                             kLongestWayBack * seconds) -
                                  seconds);
    }
    cost.travel = scale_.ToTicks(seconds);
    return cost;
  }

  // What the arc takes on the clock.
  Ticks Drive(Node from, Node to) const {
    const double seconds = Seconds(from, to);
    return seconds == kInfinity ? 0 : scale_.ToTicks(seconds);
  }
  // When service starts at `to`, after any wait, for a vehicle that leaves `from` at `now`.
  Ticks StartAt(Node from, Node to, Ticks now) const {
    return std::max(now + Drive(from, to), times_[to].earliest);
  }

  // The whole route, locked stops included, for a path from the origin to the end.
  StopOrder ToStopOrder(std::span<const Node> path) const;
  std::vector<Node> ToPath(const StopOrder& order) const;

 private:
  // Priced both ways, a leg costs from 0.8 to 1.2 times its time, whatever the way back is like.
  static constexpr double kWayBackShare = 0.4;
  static constexpr double kShortestWayBack = 0.5;
  static constexpr double kLongestWayBack = 1.5;

  struct Place {
    int location = 0;  // Negative for an open end.
    int site = 0;      // Equal for stops that should stay together.
    int zone = 0;
  };

  // Every change of zone counts, and under an order so does its reach. So a route splits as few
  // zones as it can, and a stop that must move moves no further than it has to.
  int ZoneSteps(int reach) const { return (reach != 0 ? 1 : 0) + (ordered_ ? std::abs(reach) : 0); }

  double Seconds(Node from, Node to) const {
    const int destination = places_[to].location;
    return destination < 0 ? 0 : matrix_.Leg(places_[from].location, destination);
  }

  void AssignZones(const ZoneRule& rule);

  const RouteProblem& problem_;
  const TravelMatrix& matrix_;
  TimeScale scale_;
  bool ordered_;
  bool both_ways_;
  double closed_from_ = kInfinity;
  bool has_windows_ = false;
  bool zone_order_binds_ = false;
  std::vector<Place> places_;
  std::vector<NodeTimes> times_;
};

}  // namespace zoneroute
