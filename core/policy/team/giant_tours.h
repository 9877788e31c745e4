#pragma once

#include <span>
#include <vector>

#include "core/policy/networks/torch_support.h"
#include "core/policy/team/team_features.h"

namespace zoneroute {

// In shapes: B problems of N nodes, with K tours each, so R = B * K tours in all, of G nodes so
// far.

// Features of problems that have the same numbers of stops and vehicles, on a device.
struct TeamBatch {
  TeamBatch(std::span<const TeamFeatures> problems, Device device);

  int stop_count;
  bool has_windows;
  bool has_capacities;
  Tensor spacing;  // [B, 1, 1]
  Tensor nodes;    // [B, N, kTeamNodeFeatures]
  Tensor legs;     // [B, N, N]
  Tensor sites;    // [B, kSiteRowCount, N]
};

// Giant tours as they grow, wholly on the device. A tour begins as each vehicle's start and end in
// turn. A stop goes into a gap between two nodes, where it keeps that vehicle's stretch feasible as
// far as single precision can tell. Each gap belongs to a lane: 2 * v inside vehicle v's stretch,
// and 2 * v + 1 after it, where nothing fits.
class GiantTours {
 public:
  // Above any detour that fits.
  static constexpr float kNoFit = 4;

  // The cheapest place for each node, whether or not it is an open stop.
  struct Offers {
    // [R, 2, N]: first with a vehicle that is in use, and then with one that is not.
    Tensor detours;
    Tensor gaps;
    // [R, 1, N], of the first kind of offer.
    Tensor slack;    // The time to spare at the stop.
    Tensor room;     // The capacity that would be left, up to 1.
    Tensor way_in;   // The leg to the stop,
    Tensor way_out;  // and the leg from it.
    Tensor nearest;  // The shortest leg to the node from anywhere on the tour.
  };

  // `problem_of_tour` is [R].
  GiantTours(const TeamBatch& batch, const Tensor& problem_of_tour);

  Offers Survey() const;

  // Each tour takes the offer at `choice` in its flattened tables, or is padded if it is
  // `finished`. Returns the nodes. All three are [R, 1, 1].
  Tensor Insert(const Offers& offers, const Tensor& choice, const Tensor& finished);

  // [R, 1, 1]: the fleet's time that is not spent on driving and serving, and its unused vehicles.
  Tensor TimeLeft() const { return budgets_.clamp_min(0).sum(1, true); }
  Tensor UnusedVehicles() const { return unused_.sum(1, true); }

  // R orders of all the stops. Those that a tour lacks come last, ascending.
  std::vector<StopOrder> Orders() const;

 private:
  // [R, G, N]: how much later than its earliest a node could start in each gap.
  Tensor WindowSlack(const Tensor& from_tails, const Tensor& to_heads, const Tensor& arcs) const;

  int stop_count_;
  bool has_windows_;
  bool has_capacities_;
  Tensor legs_from_;  // [B * N, N]
  Tensor legs_to_;    // [B * N, N]
  Tensor first_row_;  // [R, 1, 1]: where a tour's problem begins in those.
  Tensor opens_;      // [R, 1, N], as are the next two.
  Tensor closes_;
  Tensor loads_;

  // Constants, made once because a step's time goes mostly to the number of its operations.
  Tensor one_;
  Tensor rounding_;        // Below 0 by as much as a limit may be missed.
  Tensor all_room_;        // [R, 1, N] of 1.
  Tensor places_;          // [1, N + 1, 1]: 0, 1, 2, ...
  Tensor places_before_;   // Likewise from -1.
  Tensor node_of_choice_;  // [2 * N]
  Tensor wrong_kind_;      // [1, 2, 1, 1]: by kind of offer, whether a used vehicle is ruled out.

  // By lane, [R, lanes, 1].
  Tensor clock_shifts_;  // Sets lanes so far apart in time that none can delay the next.
  Tensor budgets_;
  Tensor rooms_;
  Tensor unused_;  // 1 or 0.

  // By place, [R, G, 1].
  Tensor nodes_;
  Tensor lanes_;  // Of the gap that follows.
};

}  // namespace zoneroute
