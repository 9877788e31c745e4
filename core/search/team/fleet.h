#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "core/base/grid.h"
#include "core/model/team_problem.h"
#include "core/search/cost.h"
#include "core/search/node.h"
#include "core/search/time_scale.h"

namespace zoneroute {

// What serving a required stop is worth beyond its prize: more than all prizes together.
inline constexpr int64_t kRequiredWorth = kHorizon;

// What a plan, or a part of one, achieves. The greater is the better.
struct Yield {
  int64_t worth = 0;  // Required stops first, then prizes.
  Ticks busy = 0;     // Driving and serving.

  int64_t required_count() const { return worth / kRequiredWorth; }

  friend bool operator==(const Yield&, const Yield&) = default;
  friend auto operator<=>(const Yield& a, const Yield& b) {
    return a.worth != b.worth ? a.worth <=> b.worth : b.busy <=> a.busy;
  }
  friend Yield operator+(const Yield& a, const Yield& b) {
    return {a.worth + b.worth, a.busy + b.busy};
  }
};

struct TeamSolution {
  TeamOrders orders;
  Yield yield;
};

// A team problem in integers, on its TeamClock. Nodes are the stops, under their own indices, and
// then the vehicles' distinct starts and ends.
//
// Everything is rounded against the plan, and half of the evaluator's tolerance is allowed, so a
// plan that is feasible here is feasible there.
class Fleet {
 public:
  struct Site {
    Ticks earliest = 0;  // For the start of service.
    Ticks latest = 0;
    int64_t worth = 0;
    int64_t load = 0;

    int64_t prize() const { return worth % kRequiredWorth; }
    bool is_required() const { return worth >= kRequiredWorth; }
  };

  struct Van {
    Node start = 0;
    Node end = 0;
    Ticks departure = 0;
    Ticks deadline = 0;
    int64_t capacity = 0;

    friend bool operator==(const Van&, const Van&) = default;
  };

  // O(nodes^2).
  explicit Fleet(const TeamProblem& problem);

  int stop_count() const { return stop_count_; }
  int node_count() const { return Size(sites_); }
  int van_count() const { return Size(vans_); }
  const Site& site(Node node) const { return sites_[node]; }
  const Van& van(int index) const { return vans_[index]; }

  // The service at `from`, and then the drive. From a start straight to an end it is 0, because a
  // van with no stops stays where it is.
  Ticks Leg(Node from, Node to) const { return legs_(from, to); }
  Ticks Drive(Node from, Node to) const { return legs_(from, to) - legs_(from, from); }
  // Later than any deadline. It stands for every leg that is longer, and for a missing road.
  Ticks never() const { return never_; }

  // Whether any window can make a van wait, or be missed within a shift.
  bool has_windows() const { return has_windows_; }

 private:
  void AddLegs(const TeamProblem& problem, const std::vector<int>& locations, double scale);

  int stop_count_;
  std::vector<Site> sites_;
  std::vector<Van> vans_;
  Grid<Ticks> legs_;
  Ticks never_ = 0;
  bool has_windows_ = false;
};

}  // namespace zoneroute
