#include "core/search/fleet/tour.h"

#include <algorithm>

namespace zoneroute {

Ticks OverrunWith(const Tour& tour, Node stop, int cut) {
  if (!tour.is_timed()) return std::max(kNoTime, AddedBy(tour, stop, cut) - SpareTime(tour));
  const Timeline& timeline = tour.timeline();
  const Progress<Ticks> there = tour.instance().Visit({timeline.StartAt(cut)}, tour.at(cut), stop);
  return std::max(there.lateness,
                  there.now + tour.Price(stop, tour.at(cut + 1)) - timeline.LatestAt(cut + 1));
}

std::pair<int, int> Culprits(const Tour& tour) {
  int first = 1;
  for (int position = 1; tour.is_timed() && position <= tour.stop_count(); ++position) {
    if (tour.timeline().IsLate(position)) return {first, position};
    // Time that is saved before a wait is lost again.
    if (tour.timeline().WaitAt(position) > kNoTime) first = position;
  }
  // An early stop can keep a vehicle from leaving later, and so lengthen its shift.
  return {tour.vehicle().origin.leeway > kNoTime ? 1 : first, tour.stop_count()};
}

}  // namespace zoneroute
