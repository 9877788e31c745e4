#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/search/fleet/steps/workspace.h"
#include "core/search/moves/active_nodes.h"
#include "core/search/moves/neighbours.h"
#include "core/search/path/path.h"

namespace zoneroute {

// Prices a fleet's arcs by their legs. `instance` must be a fleet's, and outlive it.
class FleetPricing {
 public:
  using Arc = Ticks;
  // A search that rebuilds its paths all the time gains more from quick moves.
  static constexpr bool kIsThorough = false;
  static bool gains_from_chains() { return false; }
  static bool SameLocation(Node /*a*/, Node /*b*/) { return false; }

  explicit FleetPricing(const Instance& instance)
      : instance_(instance), counts_waiting_(instance.counts_waiting()) {}

  const Instance& instance() const { return instance_; }
  Ticks Price(Node from, Node to) const { return instance_.TabledLeg(from, to); }
  bool is_timed() const { return instance_.has_openings() || instance_.has_deadlines(); }
  bool counts_waiting() const { return counts_waiting_; }

 private:
  const Instance& instance_;
  bool counts_waiting_;
};

// Applies the moves of a single route, 2-opt and 3-opt, to the tours of a fleet's plan.
class Shortener {
 public:
  // `workspace` must outlive it.
  explicit Shortener(FleetWorkspace& workspace);
  Shortener(const Shortener&) = delete;
  Shortener& operator=(const Shortener&) = delete;

  enum class Around : bool { kNewLegs, kEveryLeg };

  // Returns whether the tour gained. A feasible one stays so, and its peak never rises.
  bool Shorten(VehicleIndex vehicle, Around around);

 private:
  using Tour = Path<FleetPricing>;

  // What the moves ask of a workspace.
  struct MoveSpace {
    void CountChange(const Tour& tour) { work += 8 + tour.cut_count() / (tour.is_timed() ? 1 : 4); }

    Neighbours<Ticks> neighbours;
    ActiveNodes active;
    int64_t& work;
  };

  FleetWorkspace& workspace_;
  FleetPricing pricing_;
  MoveSpace space_;
  std::vector<std::optional<Tour>> tours_;  // By kind of vehicle, and made on first use.
  std::vector<Node> stops_;
};

}  // namespace zoneroute
