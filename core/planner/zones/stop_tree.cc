#include "core/planner/zones/stop_tree.h"

#include <algorithm>
#include <span>
#include <utility>

namespace zoneroute {
namespace {

using Link = StopTree::Link;

// Real routes have a mixing of about 0.1.
constexpr double kMostMixingOfAreas = 0.45;
constexpr double kLeastMixingOfScrambled = 0.7;
constexpr double kMostLengthWithWholeZones = 1.2;  // Over that of the tree.

// A catch-all zone has this many links to other zones, and no fewer than inside it. They lead to
// half of all the zones, or of this many.
constexpr int kFewestLinksOfCatchAll = 15;
constexpr int kZonesAroundCatchAll = 20;

// A link with no road says nothing of distance.
double LengthOf(std::span<const Link> links) {
  double seconds = 0;
  for (const Link& link : links) seconds += link.seconds == kInfinity ? 0 : link.seconds;
  return seconds;
}

// 0 if no more links cross between zones than must, and about 1 if as many do as by chance.
double MixingOf(std::span<const Link> links, const Zoning& zoning) {
  std::vector<double> doors_of_zone(zoning.zones.size());
  ++doors_of_zone[zoning.zone_of_stop[links.front().from]];
  double crossings = 0;
  for (const Link& link : links) {
    ++doors_of_zone[zoning.zone_of_stop[link.to]];
    if (zoning.zone_of_stop[link.from] != zoning.zone_of_stop[link.to]) ++crossings;
  }
  double fewest = -1;
  double by_chance = Size(links);
  for (const double doors : doors_of_zone) {
    if (doors > 0) ++fewest;
    by_chance -= doors * (doors - 1) / (Size(links) + 1);
  }
  return (crossings - fewest) / std::max(1.0, by_chance - fewest);
}

// A tree within each zone, and the shortest of `links` that join those into one.
double LengthWithWholeZones(const Problem& problem, std::vector<Link> links, const Zoning& zoning) {
  double seconds = 0;
  for (const StopOrder& stops : StopsByZone(problem.AllStops(), zoning)) {
    seconds += LengthOf(GrowTree(problem, stops));
  }
  std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.seconds, link.to); });
  std::vector<int> group_of_zone = Sequence(Size(zoning.zones));
  for (const Link& link : links) {
    const int from = group_of_zone[zoning.zone_of_stop[link.from]];
    const int to = group_of_zone[zoning.zone_of_stop[link.to]];
    if (from == to) continue;
    std::ranges::replace(group_of_zone, from, to);
    seconds += LengthOf({&link, 1});
  }
  return seconds;
}

}  // namespace

std::vector<Link> GrowTree(const Problem& problem, std::span<const StopIndex> stops) {
  struct Offer {
    Link link;
    Location location{};
  };
  std::vector<Offer> offers;
  for (const StopIndex stop : stops.subspan(1)) {
    offers.push_back({{stops.front(), stop, kInfinity}, problem.stop(stop).location});
  }
  std::vector<Link> links;
  links.reserve(offers.size());
  for (StopIndex newest = stops.front(); !offers.empty(); newest = links.back().to) {
    const Location here = problem.stop(newest).location;
    Offer* best = &offers.front();
    double least = kInfinity;
    for (Offer& offer : offers) {
      if (const double leg = problem.OpenLeg(here, offer.location); leg < offer.link.seconds) {
        offer.link.from = newest;
        offer.link.seconds = leg;
      }
      if (offer.link.seconds < least) {
        least = offer.link.seconds;
        best = &offer;
      }
    }
    links.push_back(best->link);
    *best = offers.back();
    offers.pop_back();
  }
  return links;
}

StopTree::StopTree(const Problem& problem)
    : problem_(problem), links_(GrowTree(problem, problem.AllStops())) {
  std::erase_if(links_, [](const Link& link) { return link.seconds == 0; });
}

double StopTree::usual_link_seconds() const {
  if (links_.empty()) return 0;
  std::vector<Link> links = links_;
  const auto middle = links.begin() + (Size(links) - 1) / 2;
  std::ranges::nth_element(links, middle, {}, &Link::seconds);
  return middle->seconds;
}

StopOrder StopTree::StopsInCatchAllZones(const Zoning& zoning) const {
  const int zone_count = Size(zoning.zones);
  std::vector<int> inside(zone_count);
  std::vector<std::vector<int>> neighbours(zone_count);  // With repeats.
  for (const Link& link : links_) {
    const int from = zoning.zone_of_stop[link.from];
    const int to = zoning.zone_of_stop[link.to];
    if (from == to) {
      ++inside[from];
    } else {
      neighbours[from].push_back(to);
      neighbours[to].push_back(from);
    }
  }
  std::vector<int> strewn = Sequence(zone_count);
  std::erase_if(strewn, [&](int zone) {
    std::vector<int>& others = neighbours[zone];
    if (Size(others) < std::max(kFewestLinksOfCatchAll, inside[zone])) return true;
    std::ranges::sort(others);
    const auto distinct = std::ranges::unique(others).begin() - others.begin();
    return distinct < 3 || 2 * distinct < std::min(zone_count, kZonesAroundCatchAll);
  });
  StopOrder stops = strewn.size() <= 2 ? problem_.AllStops() : StopOrder();
  std::erase_if(stops, [&](StopIndex stop) {
    return !zoning.is_given[stop] || std::ranges::count(strewn, zoning.zone_of_stop[stop]) == 0;
  });
  return 2 * Size(stops) < problem_.stop_count() ? stops : StopOrder();
}

StopTree::Shape StopTree::ShapeOf(const Zoning& zoning) const {
  if (door_count() < kFewestDoorsToJudge) return Shape::kAreas;
  const double mixing = MixingOf(links_, zoning);
  if (mixing <= kMostMixingOfAreas) return Shape::kAreas;
  const bool is_scrambled =
      mixing > kLeastMixingOfScrambled &&
      LengthWithWholeZones(problem_, links_, zoning) > kMostLengthWithWholeZones * LengthOf(links_);
  return is_scrambled ? Shape::kScrambled : Shape::kRagged;
}

}  // namespace zoneroute
