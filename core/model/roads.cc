#include "core/model/roads.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/model/limits.h"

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
Octaves SortLongLegs(const Problem& problem) {
  std::vector<Location> places = {problem.start_location()};
  if (problem.end_location()) places.push_back(*problem.end_location());
  for (const Stop& stop : problem.stops()) places.push_back(stop.location);

  Octaves octaves;
  for (const Location from : places) {
    for (const Location to : places) {
      const double leg = problem.travel_times().Leg(from, to);
      if (leg < kFirstOctaveSeconds || leg == kInfinity) continue;
      Octave& octave = octaves[std::ilogb(leg / kFirstOctaveSeconds)];
      octave = {std::min(octave.shortest, leg), std::max(octave.longest, leg)};
    }
  }
  return octaves;
}

bool IsConnectedBelow(const Problem& problem, double mark) {
  const auto joins = [&](Direction direction, Location location) {
    return Stranded(problem, problem.AllStops(), direction, {location}, mark).empty();
  };
  const std::optional<Location> end = problem.end_location();
  return joins(Direction::kFrom, problem.start_location()) && (!end || joins(Direction::kTo, *end));
}

}  // namespace

StopOrder Stranded(const Problem& problem, StopOrder among, Direction direction,
                   std::vector<Location> locations, double closed_from) {
  const TravelMatrix& matrix = problem.travel_times();
  while (!locations.empty() && !among.empty()) {
    const Location near = locations.back();
    locations.pop_back();
    std::erase_if(among, [&](StopIndex stop) {
      const Location far = problem.stop(stop).location;
      const double leg =
          direction == Direction::kFrom ? matrix.Leg(near, far) : matrix.Leg(far, near);
      if (leg >= closed_from) return false;
      locations.push_back(far);
      return true;
    });
  }
  return among;
}

double FindClosedRoadMark(const Problem& problem) {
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
