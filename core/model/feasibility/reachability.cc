#include "core/model/feasibility/reachability.h"

#include <string>

#include "absl/strings/str_cat.h"

#include "core/model/roads.h"

namespace zoneroute {
namespace {

using absl::StrCat;

absl::Status CutOff(std::string_view place, std::string_view why) {
  return absl::FailedPreconditionError(StrCat(place, " is cut off: ", why));
}

}  // namespace

absl::Status CheckReachability(const Problem& problem) {
  const TravelMatrix& matrix = problem.travel_times();
  std::string origin = "the start";
  Location location = problem.start_location();
  for (const StopIndex stop : problem.locked_stops()) {
    const std::string name = StrCat("locked ", NameOf(problem.stop(stop)));
    if (matrix.Leg(location, problem.stop(stop).location) == kInfinity) {
      return CutOff(name, StrCat("there is no road to it from ", origin));
    }
    origin = name;
    location = problem.stop(stop).location;
  }

  const StopOrder& free_stops = problem.free_stops();
  if (free_stops.empty()) {
    if (problem.shift().SecondsToEnd(matrix, location) != kInfinity) return absl::OkStatus();
    return CutOff("the end", StrCat("there is no road to it from ", origin));
  }

  const StopOrder unreached = Stranded(problem, free_stops, Direction::kFrom, {location});
  if (unreached == free_stops) {
    return CutOff(origin,
                  StrCat("no road leads from it to ", NameOf(problem.stop(unreached.front())),
                         " or any other that is left"));
  }
  if (!unreached.empty()) {
    return CutOff(NameOf(problem.stop(unreached.front())),
                  StrCat("no road leads to it from ", origin));
  }

  const std::optional<Location> end = problem.end_location();
  if (!end) return absl::OkStatus();
  const StopOrder trapped = Stranded(problem, free_stops, Direction::kTo, {*end});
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
