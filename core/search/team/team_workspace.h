#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/model/prospects.h"
#include "core/search/active_nodes.h"
#include "core/search/team/detours.h"
#include "core/search/team/nearest_nodes.h"

namespace zoneroute {

// What the steps of one team search share. The arguments must outlive it.
struct TeamWorkspace {
  TeamWorkspace(const Fleet& whole_fleet, std::span<const Prospect> stop_prospects, uint64_t seed);

  // Counts a change to `tour`, which costs time in proportion to its length.
  void CountChange(const Tour& tour) { work += 8 + tour.cut_count() / (tour.is_timed() ? 1 : 4); }
  // Counts passes over a row of detours.
  void CountPasses(int passes) {
    work += passes * (2 + detours.width() / (fleet.has_windows() ? 32 : 64));
  }

  // Numbers from 0 to 1, at most one for each stop. Far cheaper than drawing each.
  std::span<const float> Noise(int count);

  const Fleet& fleet;
  std::span<const Prospect> prospects;
  std::vector<Node> servable;  // The stops with no known obstacle.
  std::vector<Node> required;  // Of those.
  int64_t servable_worth = 0;
  Detours detours;
  std::vector<float> appeal;  // By stop: its worth, as a small number. 0 if it is not servable.
  NearestNodes neighbours;
  ActiveNodes active;
  Random random;
  std::vector<float> noise;
  std::vector<float> weights;        // Scratch, by stop.
  std::vector<Detours::Pick> picks;  // Scratch, by van.
  int64_t work = 0;                  // As in Workspace.
};

}  // namespace zoneroute
