#include "core/model/reachability.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace zoneroute {
namespace {

using absl::StrCat;

absl::Status CutOff(std::string_view place, std::string_view why) {
  return absl::FailedPreconditionError(StrCat(place, " is cut off: ", why));
}

}  // namespace

std::vector<int> Stranded(std::span<const Stop> stops, const TravelMatrix& matrix,
                          std::vector<int> among, Direction direction, std::vector<int> locations,
                          double closed_from) {
  std::vector<int> frontier = std::move(locations);
  while (!frontier.empty() && !among.empty()) {
    const int near = frontier.back();
    frontier.pop_back();
    std::erase_if(among, [&](int stop) {
      const int far = stops[stop].location;
      const double leg =
          direction == Direction::kFrom ? matrix.Leg(near, far) : matrix.Leg(far, near);
      if (leg >= closed_from) return false;
      frontier.push_back(far);
      return true;
    });
  }
  return among;
}

absl::Status CheckReachability(const RouteProblem& problem) {
  const TravelMatrix& matrix = problem.travel_times();
  std::string origin = "the start";
  int location = problem.start_location();
  for (const int stop : problem.locked_stops()) {
    const std::string name = StrCat("locked ", NameOf(problem.stop(stop)));
    if (matrix.Leg(location, problem.stop(stop).location) == kInfinity) {
      return CutOff(name, StrCat("there is no road to it from ", origin));
    }
    origin = name;
    location = problem.stop(stop).location;
  }

  const std::vector<int>& free_stops = problem.free_stops();
  if (free_stops.empty()) {
    if (problem.SecondsToEnd(location) != kInfinity) return absl::OkStatus();
    return CutOff("the end", StrCat("there is no road to it from ", origin));
  }

  const std::vector<int> unreached =
      Stranded(problem.stops(), matrix, free_stops, Direction::kFrom, {location});
  if (unreached == free_stops) {
    return CutOff(origin,
                  StrCat("no road leads from it to ", NameOf(problem.stop(unreached.front())),
                         " or any other that is left"));
  }
  if (!unreached.empty()) {
    return CutOff(NameOf(problem.stop(unreached.front())),
                  StrCat("no road leads to it from ", origin));
  }

  const std::optional<int> end = problem.end_location();
  if (!end) return absl::OkStatus();
  const std::vector<int> trapped =
      Stranded(problem.stops(), matrix, free_stops, Direction::kTo, {*end});
  if (trapped == free_stops) {
    return CutOff("the end", StrCat("no road leads to it from ",
                                    NameOf(problem.stop(trapped.front())), " or any other"));
  }
  if (!trapped.empty()) {
    return CutOff(NameOf(problem.stop(trapped.front())), "no road leads from it to the end");
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
