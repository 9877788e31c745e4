#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/civil_time.h"

#include "core/model/driven/driven_route.h"
#include "core/model/problem_spec.h"
#include "io/benchmarks/challenge_sequences.h"
#include "io/text/json_stream.h"

namespace zoneroute {

// One route of the 2021 Amazon Last Mile Routing Research Challenge. The station is location 0, and
// is not among the stops. Moments are seconds since the Unix epoch.
struct ChallengeRoute {
  std::string id;
  absl::CivilDay day;
  double weight = 1;  // From the challenge's rating of the driver's route.
  std::string station_id;
  ProblemSpec spec{.vehicles = {Vehicle()}};
  StopSequence actual;  // What the driver did. Empty where that is not known.
};

// Each takes one route's member of the file that it is named after.
absl::StatusOr<ChallengeRoute> ParseRouteData(const JsonValue& value);
// A stop's service time is the sum over its packages, and its window their intersection.
absl::Status AddPackageData(const JsonValue& value, ChallengeRoute& route);
absl::Status AddTravelTimes(const JsonValue& value, ChallengeRoute& route);

// `status` with the route's id in front of its message.
absl::Status InRoute(std::string_view id, const absl::Status& status);

// Validates the route and its driver's sequence.
absl::StatusOr<DrivenRoute> ToDrivenRoute(ChallengeRoute route);

}  // namespace zoneroute
