#pragma once

#include <memory>
#include <vector>

#include "core/search/route/refiner.h"

namespace zoneroute {

// Finds a start for a route with many windows at a few locations, such as blocks of flats. Moves of
// single stops do badly there: a late route splits its visits to cure lateness, and the extra trips
// make it later. So this divides each location's stops into the fewest visits that their windows
// allow, and orders the visits as the stops of a much smaller route.
class VisitSearch {
 public:
  static constexpr int kAttempts = 6;

  // Each attempt, from 0, divides the stops in another way. Null unless there are at least two
  // stops for each location, and most have a deadline. `problem` must have a free stop, and pass
  // CheckReachability.
  static std::unique_ptr<VisitSearch> For(const Problem& problem, int attempt);

  VisitSearch(Problem visits, std::vector<StopOrder> stops_of_visit);

  void RunSlice() { refiner_.RunSlice(); }
  bool done() const;
  // Of the problem's free stops.
  std::vector<Node> Order() const;

 private:
  Problem visits_;
  std::vector<StopOrder> stops_of_visit_;
  Instance instance_{visits_};
  Refiner refiner_{instance_, ZoneRule::Ignore(), /*keep=*/1};
};

}  // namespace zoneroute
