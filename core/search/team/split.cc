#include "core/search/team/split.h"

#include <algorithm>
#include <vector>

namespace zoneroute {
namespace {

// The best that some van and those after it can do from some place in the tour on.
struct Choice {
  Yield yield;
  int first = 0;  // This van's run. Empty if it is unused.
  int last = 0;
};

// Improves `best` with each feasible run from `first`. `rest` holds the later vans' choices.
void TryRunsFrom(const Fleet& fleet, const Fleet::Van& van, std::span<const int> tour, int first,
                 std::span<const Choice> rest, Choice& best) {
  Yield run;
  Ticks now = van.departure;
  int64_t load = 0;
  Node here = van.start;
  for (int place = first; place < Size(tour); ++place) {
    const Fleet::Site& site = fleet.site(tour[place]);
    const Ticks leg = fleet.Leg(here, tour[place]);
    here = tour[place];
    now = std::max(now + leg, site.earliest);
    load += site.load;
    if (now > std::min(site.latest, van.deadline) || load > van.capacity) return;
    run = run + Yield{site.worth, leg};
    // Too far from the end here says nothing of the next stop.
    const Ticks last_leg = fleet.Leg(here, van.end);
    if (now + last_leg > van.deadline) continue;
    const Yield total = run + Yield{0, last_leg} + rest[place + 1].yield;
    if (total >= best.yield && run.worth > 0) best = {total, first, place + 1};
  }
}

}  // namespace

TeamSolution SplitTour(const Fleet& fleet, std::span<const int> tour) {
  Grid<Choice> choices(fleet.van_count() + 1, Size(tour) + 1);
  for (int van = fleet.van_count() - 1; van >= 0; --van) {
    const std::span<const Choice> rest = choices.Row(van + 1);
    for (int first = Size(tour) - 1; first >= 0; --first) {
      Choice& best = choices(van, first) = choices(van, first + 1);
      if (rest[first].yield > best.yield) best = {rest[first].yield, first, first};
      TryRunsFrom(fleet, fleet.van(van), tour, first, rest, best);
    }
  }

  TeamSolution split{.yield = choices(0, 0).yield};
  int place = 0;
  for (int van = 0; van < fleet.van_count(); ++van) {
    const Choice& choice = choices(van, place);
    split.orders.emplace_back(tour.begin() + choice.first, tour.begin() + choice.last);
    place = std::max(place, choice.last);
  }
  return split;
}

}  // namespace zoneroute
