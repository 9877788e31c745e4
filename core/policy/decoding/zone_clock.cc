#include "core/policy/decoding/zone_clock.h"

#include <algorithm>
#include <cmath>

#include "core/model/evaluation/schedule.h"

namespace zoneroute {

ZoneClock::ZoneClock(const Problem& problem, const ZoneGraph& graph)
    : graph_(graph), start_(SecondsUntilFree(problem)), zones_(graph.size()) {
  ZoneOrder zone_of_stop;
  for (const StopIndex stop : problem.free_stops()) {
    zone_of_stop.push_back(problem.zoning().zone_of_stop[stop]);
  }
  const NodeOrder node_of_stop = graph.ToNodes(zone_of_stop);
  for (int index = 0; index < Size(node_of_stop); ++index) {
    const StopIndex stop = problem.free_stops()[index];
    const TimeWindow window = problem.WindowOf(stop);
    Zone& zone = zones_[node_of_stop[index]];
    zone.duration += problem.stop(stop).service_seconds;
    zone.entry = {std::max(zone.entry.earliest_seconds, window.earliest_seconds),
                  std::min(zone.entry.latest_seconds, window.latest_seconds)};
  }
  for (int node = 1; node < graph.size(); ++node) {
    Zone& zone = zones_[node];
    // A short path through n scattered stops is about this many mean legs long.
    const double legs = 1.4 * std::sqrt(graph.nodes[node].stop_count - 1);
    zone.duration += legs * graph.mean_seconds(node, node);
    zone.entry.earliest_seconds =
        std::min(zone.entry.earliest_seconds - zone.duration, zone.entry.latest_seconds);
  }
}

ZoneClock::Reading ZoneClock::After(const Reading& before, int from, int to) const {
  const Zone& zone = zones_[to];
  Reading reading = Advance<double>(before, graph_.least_seconds(from, to),
                                    {zone.entry.earliest_seconds, zone.entry.latest_seconds});
  reading.now += zone.duration;
  return reading;
}

double ZoneClock::LatenessAhead(const Reading& reading, int at, std::span<const int> open) const {
  double lateness = 0;
  for (const int node : open) {
    if (node != at) lateness += After({reading.now}, at, node).lateness;
  }
  return lateness;
}

}  // namespace zoneroute
