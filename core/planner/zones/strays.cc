#include "core/planner/zones/strays.h"

#include <algorithm>
#include <span>
#include <utility>

namespace zoneroute {
namespace {

// A stop's gap is the time to the rest of its zone, and its excess is what is left of that after
// twice the time to the nearest other zone. It is a stray if the excess is large, or if there is
// some and much of the route lies nearer than its own zone. Each bound is in seconds, or in usual
// links if that is more. They were chosen on real routes, of which about 1 in 15 then has a stray.
constexpr double kSomeExcessSeconds = 60;
constexpr double kSomeExcessLinks = 1.5;
constexpr double kLargeOverSome = 4;
constexpr double kMuchOfRoute = 0.2;
constexpr double kMostStopsInMuch = 30;

class StrayFinder {
 public:
  StrayFinder(const RouteProblem& problem, const Zoning& zoning, double usual_link_seconds)
      : problem_(problem),
        zoning_(zoning),
        some_excess_(std::max(kSomeExcessSeconds, kSomeExcessLinks * usual_link_seconds)) {}

  // Grows the zone from its centre by the nearest stop each time, passing over strays. So strays
  // that lie together cannot vouch for each other, while a long, thin zone stays whole.
  void Search(std::span<const int> members, std::vector<int>& strays) const {
    std::vector<std::pair<double, int>> outside;  // Each stop with its gap.
    const int centre = CentreOf(members);
    for (const int stop : members) {
      if (stop != centre) outside.emplace_back(SecondsBetween(centre, stop), stop);
    }
    while (!outside.empty()) {
      std::iter_swap(std::ranges::min_element(outside), outside.end() - 1);
      const auto [gap, stop] = outside.back();
      outside.pop_back();
      if (IsStray(stop, gap)) {
        strays.push_back(stop);
        continue;
      }
      for (auto& [other_gap, other] : outside) {
        other_gap = std::min(other_gap, SecondsBetween(stop, other));
      }
    }
  }

 private:
  struct Surroundings {
    double nearest = kInfinity;  // Both are of the stops of other zones.
    int within_gap = 0;
  };

  double SecondsBetween(int stop, int other) const {
    const int here = problem_.stop(stop).location;
    const int there = problem_.stop(other).location;
    return std::min(problem_.OpenLeg(here, there), problem_.OpenLeg(there, here));
  }

  // The stop with the least time to its mates. Of two, it is the one further from other zones.
  int CentreOf(std::span<const int> members) const {
    if (members.size() == 2) {
      return std::ranges::max(members, {}, [&](int stop) { return LookAround(stop, 0).nearest; });
    }
    std::vector<std::pair<double, int>> totals;
    for (const int stop : members) {
      double seconds = 0;
      int roads = 0;
      for (const int other : members) {
        const double between = SecondsBetween(stop, other);
        if (other == stop || between == kInfinity) continue;
        seconds += between;
        ++roads;
      }
      totals.emplace_back(roads > 0 ? seconds / roads : kInfinity, stop);
    }
    return std::ranges::min(totals).second;
  }

  Surroundings LookAround(int stop, double gap) const {
    Surroundings around;
    for (int other = 0; other < problem_.stop_count(); ++other) {
      if (zoning_.zone_of_stop[other] == zoning_.zone_of_stop[stop]) continue;
      const double seconds = SecondsBetween(stop, other);
      around.nearest = std::min(around.nearest, seconds);
      if (seconds < gap) ++around.within_gap;
    }
    return around;
  }

  bool IsStray(int stop, double gap) const {
    // A closed road says nothing of distance, and a stop that was given no zone has no wrong one.
    if (gap <= some_excess_ || gap == kInfinity || !zoning_.is_given[stop]) return false;
    const Surroundings around = LookAround(stop, gap);
    const double much = std::min(kMostStopsInMuch, kMuchOfRoute * problem_.stop_count());
    return gap - 2 * around.nearest >
           some_excess_ * (around.within_gap >= much ? 1 : kLargeOverSome);
  }

  const RouteProblem& problem_;
  const Zoning& zoning_;
  double some_excess_;
};

}  // namespace

std::vector<int> FindStrays(const RouteProblem& problem, const Zoning& zoning,
                            double usual_link_seconds) {
  std::vector<int> strays;
  if (zoning.zones.size() < 2) return strays;
  const StrayFinder finder(problem, zoning, usual_link_seconds);
  for (const StopOrder& members : StopsByZone(Sequence(problem.stop_count()), zoning)) {
    finder.Search(members, strays);
  }
  std::ranges::sort(strays);
  return strays;
}

}  // namespace zoneroute
