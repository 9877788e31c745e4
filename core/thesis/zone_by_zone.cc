#include "core/thesis/zone_by_zone.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

#include "core/base/random.h"
#include "core/model/limits.h"
#include "core/search/small_tours.h"

namespace zoneroute {

bool ZoneByZone::Suits(const Problem& problem) {
  absl::flat_hash_set<Location> locations;
  for (const StopIndex stop : problem.AllStops()) {
    const auto [earliest, latest] = problem.WindowOf(stop);
    if (latest != kInfinity || (earliest > 0 && !problem.spec().ignore_waiting)) return false;
    if (!locations.insert(problem.stop(stop).location).second) return false;
  }
  const auto fits = [](const StopOrder& stops) { return Size(stops) <= kMostStopsInZone; };
  return problem.shift().LatestEnd() == kInfinity && problem.AreAllRoadsOpen() &&
         std::ranges::all_of(FreeStopsByZone(problem), fits);
}

ZoneByZone::ZoneByZone(const Problem& problem, SecondStage stage)
    : problem_(problem), stage_(stage), stops_of_zone_(FreeStopsByZone(problem)) {
  Random random(1);
  for (StopOrder& stops : stops_of_zone_) random.Shuffle(stops);
}

void ZoneByZone::Advance() {
  StopOrder& stops = stops_of_zone_[next_zone_++];
  const int count = Size(stops);
  if (stage_ == SecondStage::kRandom || count > kMostStopsInZone) return;
  Grid<double> legs(count + 1, count + 1);
  for (int from = 0; from < count; ++from) {
    for (int to = 0; to < count; ++to) {
      const double seconds = problem_.travel_times().Leg(problem_.stop(stops[from]).location,
                                                         problem_.stop(stops[to]).location);
      legs(from + 1, to + 1) = std::min(seconds, kMaxDurationSeconds);
    }
  }
  std::vector<int> order = Sequence(count, 1);
  if (stage_ == SecondStage::kTwoOpt) {
    ImproveByTwoOpt(legs, order);
  } else if (stage_ == SecondStage::kExhaustive && count <= kMostStopsSearchedExhaustively) {
    order = ShortestTour(legs);
  } else {
    ImproveByThreeOpt(legs, order);
  }
  const StopOrder before = stops;
  std::ranges::transform(order, stops.begin(), [&](int node) { return before[node - 1]; });
}

void ZoneByZone::Finish() {
  while (!done()) Advance();
}

StopOrder ZoneByZone::RouteThrough(const ZoneOrder& zones) const {
  StopOrder route = problem_.locked_stops();
  for (const int zone : zones) {
    route.insert(route.end(), stops_of_zone_[zone].begin(), stops_of_zone_[zone].end());
  }
  return route;
}

}  // namespace zoneroute
