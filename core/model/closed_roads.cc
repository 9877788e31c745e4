#include "core/model/closed_roads.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/model/limits.h"
#include "core/model/reachability.h"

namespace zoneroute {
namespace {

constexpr double kLeastMarkSeconds = 3600;

// The legs of one octave differ by less than a factor of two, so no gap can lie among them.
struct Octave {
  double shortest = kInfinity;
  double longest = 0;
};
constexpr double kFirstOctaveSeconds = kLeastMarkSeconds / 2;
using Octaves = std::array<Octave, 20>;
static_assert(kFirstOctaveSeconds * (1 << Octaves().size()) > kMaxDurationSeconds);

// Shorter legs are under half of any mark, and so are left out.
Octaves SortLongLegs(const RouteProblem& problem) {
  std::vector<int> places = {problem.start_location()};
  if (problem.end_location()) places.push_back(*problem.end_location());
  for (const Stop& stop : problem.stops()) places.push_back(stop.location);

  Octaves octaves;
  for (const int from : places) {
    for (const int to : places) {
      const double leg = problem.travel_times().Leg(from, to);
      if (leg < kFirstOctaveSeconds || leg == kInfinity) continue;
      Octave& octave = octaves[std::ilogb(leg / kFirstOctaveSeconds)];
      octave = {std::min(octave.shortest, leg), std::max(octave.longest, leg)};
    }
  }
  return octaves;
}

bool IsConnectedBelow(const RouteProblem& problem, double mark) {
  const auto joins = [&](Direction direction, int location) {
    return Stranded(problem.stops(), problem.travel_times(), Sequence(problem.stop_count()),
                    direction, {location}, mark)
        .empty();
  };
  const std::optional<int> end = problem.end_location();
  return joins(Direction::kFrom, problem.start_location()) && (!end || joins(Direction::kTo, *end));
}

}  // namespace

double FindClosedRoadMark(const RouteProblem& problem) {
  if (problem.longest_leg() < kLeastMarkSeconds) return kInfinity;
  double longest_below = 0;
  for (const auto& [shortest, longest] : SortLongLegs(problem)) {
    if (shortest == kInfinity) continue;
    if (shortest >= kLeastMarkSeconds && shortest > 2 * longest_below &&
        IsConnectedBelow(problem, shortest)) {
      return shortest;
    }
    longest_below = longest;
  }
  return kInfinity;
}

}  // namespace zoneroute
