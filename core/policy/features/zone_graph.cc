#include "core/policy/features/zone_graph.h"

#include <algorithm>
#include <span>

#include "core/model/travel/cell_passes.h"
#include "core/model/travel/position.h"

namespace zoneroute {
namespace {

class LegSummary {
 public:
  void Add(double seconds) {
    if (seconds != kInfinity) Add(seconds, seconds, 1);
  }
  void Add(double least, double sum, double count) {
    least_ = std::min(least_, least);
    sum_ += sum;
    count_ += count;
  }

  void Store(ZoneGraph& graph, int from, int to) const {
    const double without_roads = from == to ? 0 : kNoRoadSeconds;
    graph.least_seconds(from, to) = static_cast<float>(count_ > 0 ? least_ : without_roads);
    graph.mean_seconds(from, to) = static_cast<float>(count_ > 0 ? sum_ / count_ : without_roads);
  }

 private:
  static constexpr double kNoRoadSeconds = 3600;

  double least_ = kInfinity;
  double sum_ = 0;
  double count_ = 0;
};

std::optional<Position> CentreOf(const Problem& problem, std::span<const StopIndex> stops) {
  std::vector<Position> known;
  for (const StopIndex stop : stops) {
    if (const std::optional<Position>& position = problem.stop(stop).position) {
      known.push_back(*position);
    }
  }
  return known.empty() ? std::nullopt : std::optional(MedianOf(known));
}

ZoneGraph::Node OriginNode(const Problem& problem) {
  if (problem.locked_stops().empty()) return {};
  const StopIndex last = problem.locked_stops().back();
  const int zone = problem.zoning().zone_of_stop[last];
  return {
      .zone = zone, .id = problem.zoning().zones[zone].id, .centre = problem.stop(last).position};
}

// The legs from some stops to each location, summed a whole row of the matrix at a time.
class LegsByLocation {
 public:
  explicit LegsByLocation(const Problem& problem) : problem_(problem) {}

  void SumFrom(std::span<const StopIndex> stops) {
    const TravelMatrix& matrix = problem_.travel_times();
    least_.assign(matrix.size, kInfinity);
    sums_.assign(matrix.size, 0);
    counts_.assign(matrix.size, 0);
    for (const StopIndex stop : stops) {
      const Location here = problem_.stop(stop).location;
      const double sum = sums_[here];
      const double count = counts_[here];
      AddToColumns(matrix.Row(here), problem_.closed_road_mark(), least_, sums_, counts_);
      // Staying costs nothing, whatever the diagonal says.
      least_[here] = 0;
      sums_[here] = sum;
      counts_[here] = count + 1;
    }
  }

  LegSummary To(std::span<const StopIndex> stops) const {
    LegSummary legs;
    for (const StopIndex stop : stops) {
      const Location there = problem_.stop(stop).location;
      legs.Add(least_[there], sums_[there], counts_[there]);
    }
    return legs;
  }

 private:
  const Problem& problem_;
  std::vector<double> least_, sums_, counts_;
};

// `members` holds the stops of each node.
void MeasureLegs(const Problem& problem, std::span<const StopOrder> members, ZoneGraph& graph) {
  const std::optional<Location> end = problem.end_location();
  graph.least_seconds = graph.mean_seconds = Grid<float>(graph.size(), graph.size());
  LegsByLocation onward(problem);
  for (int from = 1; from < graph.size(); ++from) {
    LegSummary from_origin;
    LegSummary within;
    LegSummary to_end;
    for (const StopIndex stop : members[from]) {
      const Location here = problem.stop(stop).location;
      from_origin.Add(problem.OpenLeg(problem.origin_location(), here));
      to_end.Add(end ? problem.OpenLeg(here, *end) : 0);
      for (const StopIndex other : members[from]) {
        if (other != stop) within.Add(problem.OpenLeg(here, problem.stop(other).location));
      }
    }
    from_origin.Store(graph, 0, from);
    to_end.Store(graph, from, 0);
    onward.SumFrom(members[from]);
    for (int to = 1; to < graph.size(); ++to) {
      (to == from ? within : onward.To(members[to])).Store(graph, from, to);
    }
  }
}

}  // namespace

ZoneOrder ZoneGraph::ToZones(const NodeOrder& order) const {
  ZoneOrder zones;
  for (const int node : order) zones.push_back(nodes[node].zone);
  return zones;
}

NodeOrder ZoneGraph::ToNodes(const ZoneOrder& order) const {
  NodeOrder found;
  for (const int zone : order) {
    const auto node =
        std::ranges::lower_bound(nodes.begin() + 1, nodes.end(), zone, {}, &Node::zone);
    found.push_back(static_cast<int>(node - nodes.begin()));
  }
  return found;
}

int CountFreeZones(const Problem& problem) {
  return Size(ZoneOrderOf(problem.free_stops(), problem.zoning()));
}

ZoneGraph BuildZoneGraph(const Problem& problem) {
  const Zoning& zoning = problem.zoning();
  std::vector<StopOrder> stops_of_zone = FreeStopsByZone(problem);

  ZoneGraph graph{.depot_id = problem.depot_id(),
                  .round_trip = problem.end_location() == problem.origin_location(),
                  .open_end = !problem.end_location(),
                  .nodes = {OriginNode(problem)}};
  std::vector<StopOrder> members(1);
  for (int zone = 0; zone < Size(zoning.zones); ++zone) {
    if (stops_of_zone[zone].empty()) continue;
    members.push_back(std::move(stops_of_zone[zone]));
    graph.nodes.push_back({.zone = zone,
                           .id = zoning.zones[zone].id,
                           .stop_count = Size(members.back()),
                           .centre = CentreOf(problem, members.back())});
  }
  MeasureLegs(problem, members, graph);
  return graph;
}

}  // namespace zoneroute
