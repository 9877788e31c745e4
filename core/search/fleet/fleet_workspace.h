#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/model/feasibility/servability.h"
#include "core/search/fleet/detours.h"
#include "core/search/moves/active_nodes.h"
#include "core/search/moves/neighbours.h"

namespace zoneroute {

// What the steps of one fleet search share. The arguments must outlive it.
struct FleetWorkspace {
  FleetWorkspace(const Instance& whole_instance, std::span<const Servability> stop_servability,
                 uint64_t seed);

  // Counts a change to `tour`, which costs time in proportion to its length.
  void CountChange(const Tour& tour) { work += 8 + tour.cut_count() / (tour.is_timed() ? 1 : 4); }
  // Counts passes over a row of detours.
  void CountPasses(int passes) {
    work += passes * (2 + detours.width() / (pricing.is_timed() ? 32 : 64));
  }

  // Numbers from 0 to 1, at most one for each stop. Far cheaper than drawing each.
  std::span<const float> Noise(int count);

  const Instance& instance;
  FleetPricing pricing{instance};
  std::span<const Servability> servability;
  std::vector<Node> servable;  // The stops with no known obstacle.
  std::vector<Node> required;  // Of those.
  int64_t servable_worth = 0;
  Detours detours;
  std::vector<float> appeal;     // By stop: its worth, as a small number. 0 if it is not servable.
  Neighbours<Ticks> neighbours;  // The servable stops and the ends that are soonest reached.
  ActiveNodes active;
  Random random;
  std::vector<float> noise;
  std::vector<float> weights;        // Scratch, by stop.
  std::vector<Detours::Pick> picks;  // Scratch, by vehicle.
  int64_t work = 0;                  // Effort so far, in units of about one arc priced.
};

}  // namespace zoneroute
