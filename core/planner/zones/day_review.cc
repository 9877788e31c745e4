#include "core/planner/zones/day_review.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

#include "core/model/travel/place_tree.h"
#include "core/planner/zones/clusters.h"
#include "core/planner/zones/stop_tree.h"
namespace zoneroute {
namespace {

// Real zones have a cohesion of about 0.8.
constexpr double kLeastCohesion = 0.3;
constexpr int kFewestDoorsInZone = 3;  // Smaller zones say nothing of it.

// A stop is a stray if the gap to the rest of its zone is more than so many times the time to
// another zone, by an excess of so many seconds and so many usual links.
constexpr double kGapOverNearest = 3;
constexpr double kExcessSeconds = 240;
constexpr double kExcessLinks = 6;
constexpr int kNeighboursSeen = 16;
constexpr int kMostStopsInTree = 256;

// How often the nearest door to a zone's doors is one of its own.
struct Cohesion {
  // From 0 if that is as often as by chance, to 1 if always. Too few doors get the benefit of the
  // doubt.
  bool is_low() const {
    return doors >= kFewestDoorsToJudge && own - by_chance < kLeastCohesion * (doors - by_chance);
  }

  double doors = 0;
  double own = 0;
  double by_chance = 0;
};

// One stop for each location, of those that were given a zone.
StopOrder DoorsOf(const Problem& problem, const Zoning& zoning) {
  StopOrder doors;
  absl::flat_hash_set<Location> seen;
  for (const StopIndex stop : problem.AllStops()) {
    if (zoning.is_given[stop] && seen.insert(problem.stop(stop).location).second)
      doors.push_back(stop);
  }
  return doors;
}

class DayReviewer {
 public:
  DayReviewer(const Problem& problem, const Zoning& zoning)
      : problem_(problem),
        zoning_(zoning),
        doors_(DoorsOf(problem, zoning)),
        tree_(problem.travel_times(), LocationsOf(doors_, problem.stops())),
        cohesion_(zoning.zones.size()) {
    std::vector<double> links;
    for (const StopIndex door : doors_) {
      const auto is_apart = [&](StopIndex other) {
        return problem.SecondsBetween(door, other) > 0;
      };
      const std::optional<StopIndex> next = NearestDoor(door, /*among=*/4, is_apart);
      if (!next) continue;
      links.push_back(problem.SecondsBetween(door, *next));
      Cohesion& cohesion = cohesion_[ZoneOf(door)];
      ++cohesion.doors;
      cohesion.own += ZoneOf(*next) == ZoneOf(door) ? 1 : 0;
    }
    for (Cohesion& own : cohesion_) own.by_chance = own.doors * (own.doors - 1) / Size(doors_);
    if (!links.empty()) excess_ = std::max(excess_, kExcessLinks * Sorted(links)[links.size() / 2]);
  }

  bool AreScrambled() const {
    Cohesion all;
    for (const Cohesion& own : cohesion_) {
      if (own.doors >= kFewestDoorsInZone)
        all = {all.doors + own.doors, all.own + own.own, all.by_chance + own.by_chance};
    }
    return all.is_low();
  }

  // Among them are all the stops of a zone that is strewn among the others, as a placeholder is.
  StopOrder FindStrays() const {
    StopOrder given = problem_.AllStops();
    std::erase_if(given, [&](StopIndex stop) { return !zoning_.is_given[stop]; });
    StopOrder strays;
    std::vector<StopOrder> pending = StopsByZone(given, zoning_);
    while (!pending.empty()) {
      StopOrder stops = std::move(pending.back());
      pending.pop_back();
      if (cohesion_[ZoneOf(stops.front())].is_low()) {
        strays.insert(strays.end(), stops.begin(), stops.end());
      } else if (Size(stops) > kMostStopsInTree) {
        for (StopOrder& half : HalvesByPlace(problem_, std::move(stops)))
          pending.push_back(std::move(half));
      } else {
        AddStrays(std::move(stops), strays);
      }
    }
    return Sorted(std::move(strays));
  }

 private:
  int ZoneOf(StopIndex stop) const { return zoning_.zone_of_stop[stop]; }

  std::optional<StopIndex> NearestDoor(StopIndex stop, int among, const auto& is_wanted) const {
    for (const int door : tree_.Nearest(problem_.stop(stop).location, among)) {
      if (is_wanted(doors_[door])) return doors_[door];
    }
    return std::nullopt;
  }

  // A stop's gap is the longest link on the way to it from the middle of its zone.
  void AddStrays(StopOrder stops, StopOrder& strays) const {
    std::iter_swap(stops.begin(), std::ranges::find(stops, MedoidOf(problem_, stops)));
    absl::flat_hash_map<StopIndex, double> gaps;
    for (const StopTree::Link& link : GrowTree(problem_, stops)) {
      const double gap = std::max(gaps[link.from], problem_.SecondsBetween(link.from, link.to));
      gaps[link.to] = gap;
      if (gap <= excess_ || gap == kInfinity) continue;
      const auto is_foreign = [&](StopIndex other) { return ZoneOf(other) != ZoneOf(link.to); };
      const std::optional<StopIndex> other = NearestDoor(link.to, kNeighboursSeen, is_foreign);
      if (other && gap - kGapOverNearest * problem_.SecondsBetween(link.to, *other) > excess_)
        strays.push_back(link.to);
    }
  }

  const Problem& problem_;
  const Zoning& zoning_;
  StopOrder doors_;
  PlaceTree tree_;
  std::vector<Cohesion> cohesion_;  // By zone.
  double excess_ = kExcessSeconds;
};

}  // namespace

ZoneReview ReviewDayZones(const Problem& problem) {
  ZoneReview review{.zoning = AssignZones(problem.stops(), problem.travel_times())};
  if (review.zoning.zones.size() < 2) return review;
  const DayReviewer reviewer(problem, review.zoning);
  StopOrder strays = reviewer.FindStrays();
  if (reviewer.AreScrambled() ||
      2 * Size(strays) > std::ranges::count(review.zoning.is_given, true))
    return SetAside(kZonesAreNotAreas);
  RehomeStrays(problem, std::move(strays), /*has_history=*/false, review);
  return review;
}

}  // namespace zoneroute
