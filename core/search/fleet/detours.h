#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/grid.h"
#include "core/search/fleet/tour.h"

namespace zoneroute {

// Time in 16 bits, so that one instruction handles many stops.
using Coarse = int16_t;

// For one tour and each stop, a lower bound on the time that the stop would add.
using DetourRow = std::vector<Coarse>;

// Screens all stops at once for a place in a tour, on a coarse copy of the matrix. Everything is
// rounded in the stop's favour, so no stop that fits is missed; the exact check comes last. So
// it relaxes the timing kernel, and knows nothing of a shift that moves with its departure.
class Detours {
 public:
  struct Pick {
    float score = 0;  // 0 if no stop seems to fit.
    Node stop = 0;
  };

  // O(nodes^2). `instance` must outlive it.
  explicit Detours(const Instance& instance);

  // The length of a row, and of a list of weights: the stops, and some padding.
  int width() const { return width_; }
  float InCoarseUnits(double ticks) const { return static_cast<float>(ticks * per_tick_); }

  // For a feasible tour. O(path * stops).
  void Measure(const Tour& tour, DetourRow& row) const;
  // Brings `row` up to date for a stop that has just been put at `position`. O(stops).
  void NoteInsertion(const Tour& tour, int position, DetourRow& row) const;

  // Of the stops that seem to fit, the one with the greatest weight / (detour + damping), where
  // a load adds to the detour. O(stops).
  Pick Best(const Tour& tour, const DetourRow& row, std::span<const float> weights,
            float damping) const;
  bool SeemsToFit(const Tour& tour, const DetourRow& row, Node stop) const;
  // The working time that `stop` would add, in coarse units.
  float EstimateAdded(const Tour& tour, const DetourRow& row, Node stop) const {
    const auto detour = static_cast<float>(row[stop]);
    return tour.pricing().counts_waiting() ? WithWaiting(tour, stop, detour) : detour;
  }

  // Exact: the cheapest feasible place in a feasible tour. Tightens `row` to match. O(path).
  std::optional<int> CheapestCut(const Tour& tour, Node stop, DetourRow& row) const;

 private:
  // Durations, and then moments, for which 16 bits are too few.
  Coarse Down(Ticks ticks) const;
  Coarse Up(Ticks ticks) const;
  float Before(Ticks moment) const;
  float After(Ticks moment) const;
  float WithWaiting(const Tour& tour, Node stop, float detour) const;
  void Lower(const Tour& tour, int first_cut, int last_cut, DetourRow& row) const;
  std::optional<int> CheapestUpTo(const Tour& tour, Node stop, Ticks ceiling) const;

  const Instance& instance_;
  int width_;
  Ticks unit_{};
  double per_tick_ = 1;
  Grid<Coarse> from_;  // A row holds the legs from its node,
  Grid<Coarse> to_;    // or to it.
  std::vector<float> earliest_;
  std::vector<float> latest_;
  std::vector<float> loads_;
};

}  // namespace zoneroute
