#include "core/synthetic/drivers/generated_drivers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/policy/features/zone_graph.h"
#include "core/search/small_tours.h"
#include "core/synthetic/drivers/territory.h"

namespace zoneroute {
namespace {

constexpr int kTownSide = 40;

// How a driver prices a step between zones: mostly by the mean time and a little by the least, with
// an error of up to this share, and with less care for the legs from and to the depot.
constexpr double kShareOfLeast = 0.15;
constexpr double kNoise = 0.25;
constexpr double kDepotWeight = 0.35;

// A corner near the zone's own, and more likely one that is near by road too.
int DrawCorner(const ZoneAddress& zone, const Streets& town, Random& random) {
  const auto near = [&](int line) {
    return std::clamp(line + random.Between(-2, 2), 0, town.side() - 1);
  };
  const std::vector<double>& seconds = town.SecondsFrom(town.CornerAt(zone.row, zone.column));
  int nearest = -1;
  for (int tries = 0; tries < 3; ++tries) {
    const int row = near(zone.row);
    const int corner = town.CornerAt(row, near(zone.column));
    if (nearest < 0 || seconds[corner] < seconds[nearest]) nearest = corner;
  }
  return nearest;
}

Problem DrawStops(const ZonePlan& plan, std::span<const std::string> ids, const Streets& town,
                  Random& random) {
  ProblemSpec spec{.vehicles = {Vehicle()}};
  std::vector<int> corners = {random.Below(town.side() * town.side())};
  std::vector<double> driveways = {random.Chance(0.8) ? random.Uniform(300, 2000) : 10};
  const int most_stops = random.Chance(0.7) ? 13 : random.Between(1, 13);
  for (int zone = 0; zone < Size(ids); ++zone) {
    for (int left = random.Between(1, most_stops); left > 0; --left) {
      spec.stops.push_back({absl::StrCat(corners.size()), Location{Size(corners)}, ids[zone]});
      corners.push_back(DrawCorner(plan.zones[zone], town, random));
      driveways.push_back(random.Uniform(2, 15));
    }
  }
  spec.travel_times = town.TravelTimes(corners, driveways);
  // From a dense city to the countryside.
  const double spread = random.Uniform(-0.5, 0.5);
  const double pace = std::exp(spread + random.Uniform(-0.4, 0.8));
  for (double& seconds : spec.travel_times.seconds) seconds *= pace;
  return Problem::Create(std::move(spec)).value();
}

// `place_of` has each node's place in the plan.
NodeOrder DriversOrder(const ZoneGraph& graph, const ZonePlan& plan, std::span<const int> place_of,
                       Random& random) {
  Grid<double> legs(graph.size(), graph.size());
  for (int from = 0; from < graph.size(); ++from) {
    for (int to = 0; to < graph.size(); ++to) {
      legs(from, to) =
          std::lerp(graph.mean_seconds(from, to), graph.least_seconds(from, to), kShareOfLeast);
      if (from == 0 || to == 0) legs(from, to) *= kDepotWeight;
    }
  }
  NodeOrder order = Sequence(graph.size() - 1, 1);
  std::ranges::sort(order, {}, [&](int node) { return place_of[node]; });
  double usual_step = 0;
  for (int step = 1; step < Size(order); ++step) {
    usual_step += legs(order[step - 1], order[step]) / (Size(order) - 1);
  }
  const double loyalty = usual_step * random.Uniform(0.1, 1);
  for (int from = 1; from < graph.size(); ++from) {
    for (int to = 1; to < graph.size(); ++to) {
      const ZoneAddress& here = plan.zones[place_of[from]];
      const ZoneAddress& there = plan.zones[place_of[to]];
      int breaches = std::abs(place_of[from] - place_of[to]) == 1 ? 0 : 1;
      if (here.district != there.district) ++breaches;
      if (here.district != there.district || here.block != there.block) ++breaches;
      legs(from, to) =
          legs(from, to) * std::exp(random.Uniform(-kNoise, kNoise)) + breaches * loyalty;
    }
  }
  if (random.Chance(0.5)) std::ranges::reverse(order);
  ImproveByThreeOpt(legs, order);
  return order;
}

// Always on to the nearest stop that the zone has left.
StopOrder DriveThrough(const ZoneOrder& zones, const Problem& problem) {
  std::vector<StopOrder> stops_of_zone = FreeStopsByZone(problem);
  StopOrder order;
  Location here = problem.start_location();
  for (const int zone : zones) {
    for (StopOrder& left = stops_of_zone[zone]; !left.empty(); std::erase(left, order.back())) {
      order.push_back(std::ranges::min(left, {}, [&](StopIndex stop) {
        return problem.travel_times().Leg(here, problem.stop(stop).location);
      }));
      here = problem.stop(order.back()).location;
    }
  }
  return order;
}

}  // namespace

Streets GenerateTown(Random& random) { return {kTownSide, random, random.Uniform(0, 0.5)}; }

DrivenRoute GenerateDrivenRoute(const Streets& town, Random& random) {
  const ZonePlan plan = DrawTerritory(town, random);
  const std::vector<std::string> ids = NameZones(plan, random);
  Problem problem = DrawStops(plan, ids, town, random);
  const ZoneGraph graph = BuildZoneGraph(problem);
  std::vector<int> place_of;
  place_of.reserve(graph.size());
  for (const ZoneGraph::Node& node : graph.nodes) {
    place_of.push_back(static_cast<int>(std::ranges::find(ids, node.id) - ids.begin()));
  }
  StopOrder order =
      DriveThrough(graph.ToZones(DriversOrder(graph, plan, place_of, random)), problem);
  return {.problem = std::move(problem), .order = std::move(order)};
}

}  // namespace zoneroute
