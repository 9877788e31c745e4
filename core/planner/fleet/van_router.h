#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/steps.h"
#include "core/planner/fleet/replanning.h"
#include "core/planner/fleet/team_context.h"

namespace zoneroute {

// One vehicle's route as a RouteJob reports it, but with the fleet's stop indices in its order and
// its notices. It has no schedule.
struct VanRoute {
  RouteReport report;
  ZoneBasis basis = ZoneBasis::kZonesIgnored;
  ZoneReview review;
};

// Orders each vehicle's stops as PlanRoute would, as errands. It remembers the result for each set
// of stops, so a vehicle whose stops have not changed costs nothing. Its arguments must outlive it.
class VanRouter {
 public:
  VanRouter(const Problem& problem, const Replanning& replanning, const Zoning& zoning,
            TeamContext& context)
      : problem_(problem), replanning_(replanning), zoning_(zoning), context_(context) {}

  // Takes and gives orders of an open problem. Each is the driver's order, whatever the shift. Only
  // if that overruns it by at most the share `most_bent` does the order bend to fit, or fail that
  // stay as it is in `dealt`. One that is still not feasible is the caller's to repair.
  Steps<FleetOrders> Order(FleetOrders dealt, double most_bent);
  // Makes a feasible order of an open problem the one for its stops.
  void Settle(VehicleIndex vehicle, const StopOrder& order);

  // By vehicle, for orders of the real problem. Absent for one with no stops, or too many.
  Steps<std::vector<std::optional<VanRoute>>> Describe(const FleetOrders& orders);

 private:
  enum class Task : uint8_t { kOrderFreely, kOrderWithinShift, kDescribe };
  struct Memo {
    Shift shift;
    std::vector<VanRoute> routes;  // The first is the driver's order, unless it is settled.
    bool has_tried_bending = false;
    std::optional<StopOrder> settled;
  };
  class Errand;

  Memo& MemoFor(VehicleIndex vehicle, const StopOrder& order);
  bool TrySettling(VehicleIndex vehicle, const StopOrder& order);
  bool LeavesRoomToBend(VehicleIndex vehicle, const StopOrder& dealt, double overtime) const;
  // Adds the routes that it gets to the memos.
  Steps<> Run(Task task, const FleetOrders& orders, std::vector<VehicleIndex> vehicles);
  Steps<> Spread(std::span<Errand> errands, bool until_query);

  const Problem& problem_;
  const Replanning& replanning_;
  const Zoning& zoning_;
  TeamContext& context_;
  absl::flat_hash_map<StopOrder, Memo> memos_;  // By a real order's stops, ascending.
};

}  // namespace zoneroute
