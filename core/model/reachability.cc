#include "core/model/reachability.h"

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// The free stops that no chain of roads joins to the location `source`.
std::vector<int> Stranded(const RouteProblem& problem, int source,
                          absl::FunctionRef<double(int near, int far)> seconds) {
  std::vector<int> stranded = problem.free_stops();
  std::vector<int> frontier = {source};
  while (!frontier.empty() && !stranded.empty()) {
    const int near = frontier.back();
    frontier.pop_back();
    std::erase_if(stranded, [&](int stop) {
      const int far = problem.stop(stop).location;
      if (seconds(near, far) == kInfinity) return false;
      frontier.push_back(far);
      return true;
    });
  }
  return stranded;
}

absl::Status CutOff(std::string_view place, std::string_view why) {
  return absl::FailedPreconditionError(StrCat(place, " is cut off: ", why));
}

}  // namespace

absl::Status CheckReachability(const RouteProblem& problem) {
  const TravelMatrix& matrix = problem.travel_times();
  std::string origin = "the start";
  int location = problem.start_location();
  for (const int stop : problem.locked_stops()) {
    const std::string name = StrCat("locked ", problem.StopName(stop));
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
      Stranded(problem, location, [&](int near, int far) { return matrix.Leg(near, far); });
  if (unreached == free_stops) {
    return CutOff(origin, StrCat("no road leads from it to ", problem.StopName(unreached.front()),
                                 " or any other that is left"));
  }
  if (!unreached.empty()) {
    return CutOff(problem.StopName(unreached.front()), StrCat("no road leads to it from ", origin));
  }

  const std::optional<int> end = problem.end_location();
  if (!end) return absl::OkStatus();
  const std::vector<int> trapped =
      Stranded(problem, *end, [&](int near, int far) { return matrix.Leg(far, near); });
  if (trapped == free_stops) {
    return CutOff("the end", StrCat("no road leads to it from ", problem.StopName(trapped.front()),
                                    " or any other"));
  }
  if (!trapped.empty()) {
    return CutOff(problem.StopName(trapped.front()), "no road leads from it to the end");
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
