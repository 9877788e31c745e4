#include "core/search/fleet/split.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "core/base/grid.h"

namespace zoneroute {
namespace {

// The best that some vehicle and those after it can do from some place in the tour on.
struct Choice {
  PlanValue value;
  int first = 0;  // This vehicle's run. Empty if it is unused.
  int last = 0;
};

// Improves `best` with each feasible run from `first`. `rest` holds the later vehicles' choices.
void TryRunsFrom(const Instance& instance, const Instance::Vehicle& vehicle,
                 std::span<const StopIndex> tour, int first, std::span<const Choice> rest,
                 Choice& best) {
  Progress<Ticks> progress = vehicle.origin;
  int64_t worth = 0;
  int64_t load = 0;
  Node here = vehicle.start;
  for (int place = first; place < Size(tour); ++place) {
    progress = instance.Visit(progress, std::exchange(here, tour[place]), tour[place]);
    worth += instance.site(here).worth;
    load += instance.site(here).load;
    if (progress.lateness > kNoTime || progress.now > vehicle.hours.tolerated ||
        load > vehicle.capacity)
      return;
    // Too far from the end here says nothing of the next stop.
    const Progress<Ticks> last = instance.Finish(progress, here, vehicle);
    if (vehicle.DelaysAt(last).lateness > kNoTime) continue;
    const Ticks busy = last.unhindered - vehicle.origin.now;
    const Ticks working = busy + (instance.counts_waiting() ? last.waiting() : kNoTime);
    const PlanValue& later = rest[place + 1].value;
    const PlanValue total = {.worth = worth + later.worth,
                             .working = working + later.working,
                             .busy = busy + later.busy};
    if (total >= best.value && worth > 0) best = {total, first, place + 1};
  }
}

}  // namespace

FleetSolution SplitTour(const Instance& instance, std::span<const StopIndex> tour) {
  Grid<Choice> choices(instance.vehicle_count() + 1, Size(tour) + 1);
  for (const VehicleIndex vehicle : std::views::reverse(instance.vehicles())) {
    const std::span<const Choice> rest = choices.Row(vehicle + 1);
    for (int first = Size(tour) - 1; first >= 0; --first) {
      Choice& best = choices(vehicle, first) = choices(vehicle, first + 1);
      if (rest[first].value > best.value) best = {rest[first].value, first, first};
      TryRunsFrom(instance, instance.vehicle(vehicle), tour, first, rest, best);
    }
  }

  FleetSolution split{.value = choices(0, 0).value};
  int place = 0;
  for (const VehicleIndex vehicle : instance.vehicles()) {
    const Choice& choice = choices(vehicle, place);
    split.orders.emplace_back(tour.begin() + choice.first, tour.begin() + choice.last);
    place = std::max(place, choice.last);
  }
  return split;
}

}  // namespace zoneroute
