#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/policy/team/team_features.h"
#include "server/rpc/field_reader.h"
#include "server/rpc/request_reader.h"

namespace zoneroute {
namespace {

using absl::StrCat;

Vehicle ReadVehicle(const v1::Vehicle& vehicle, const std::string& path, Violations& violations) {
  RefuseUnknownFields(vehicle, path, violations);
  if (!vehicle.has_shift_seconds()) violations.Add(path + ".shift_seconds", "is required");
  Vehicle read = ReadVehicleFields(vehicle);
  read.id = vehicle.id();
  read.shift_seconds = vehicle.shift_seconds();  // So that its absence is reported only once.
  if (vehicle.has_capacity()) read.capacity = vehicle.capacity();
  return read;
}

Goal ReadGoal(v1::Goal goal, Violations& violations) {
  RefuseUnknownValue("goal", goal, v1::Goal_IsValid(goal), violations);
  if (goal == v1::GOAL_EVEN_WORK) return Goal::kEvenWork;
  if (goal == v1::GOAL_EARLIEST_FINISH) return Goal::kEarliestFinish;
  return goal == v1::GOAL_LEAST_TIME ? Goal::kLeastTime : Goal::kFewestVehicles;
}

// Null if the request does without one. At equal time the search is better alone, so the policy
// runs only when it is asked for.
const NamedPolicy* ChoosePolicy(const v1::PlanTeamRequest& request, const PolicyRegistry& registry,
                                Violations& violations) {
  const bool mentioned = !request.policy().empty() || request.sample_count() != 0;
  if (request.method() == v1::TEAM_METHOD_SEARCH) {
    if (mentioned)
      violations.Add("method", "is the search alone, which takes no policy or sample_count");
    return nullptr;
  }
  if (request.method() == v1::TEAM_METHOD_UNSPECIFIED && !mentioned) return nullptr;
  if (request.stops_size() > kMaxTeamPolicyStops) {
    violations.Add("stops",
                   StrCat("has ", request.stops_size(), " stops, and the limit for a policy is ",
                          kMaxTeamPolicyStops, "; the search alone takes more"));
  }
  if (!request.policy().empty())
    return FindPolicy(request.policy(), PolicyKind::kTeam, registry, violations);
  const NamedPolicy* const policy = registry.DefaultForTeams();
  if (policy == nullptr) violations.Add("policy", "the server has no team policy");
  return policy;
}

}  // namespace

absl::StatusOr<TeamInput> ReadRequest(const v1::PlanTeamRequest& request,
                                      const PolicyRegistry& registry, Clock::time_point arrival,
                                      Violations& violations) {
  RefuseUnknownFields(request, "request", violations);
  RefuseUnknownValue("method", request.method(), v1::TeamMethod_IsValid(request.method()),
                     violations);
  CheckCount("sample_count", request.sample_count(),
             MostTeamSamples(request.stops_size(), request.vehicles_size()), violations);
  const NamedPolicy* const policy = ChoosePolicy(request, registry, violations);
  TeamOptions options{.policy = policy != nullptr ? policy->for_teams() : nullptr,
                      .samples = request.sample_count(),
                      .search = request.method() != v1::TEAM_METHOD_POLICY};
  if (request.has_time_limit_seconds()) {
    options.deadline = ReadTimeLimit(request.time_limit_seconds(), arrival, violations);
  }

  ProblemSpec spec{.kind = ProblemKind::kFleet,
                   .stops = ReadStops(request.stops(), violations),
                   .travel_times = ReadMatrix(request.travel_times(), violations),
                   .ignore_waiting = request.ignore_waiting(),
                   .goal = ReadGoal(request.goal(), violations)};
  for (const v1::Vehicle& vehicle : request.vehicles()) {
    spec.vehicles.push_back(
        ReadVehicle(vehicle, StrCat("vehicles[", spec.vehicles.size(), "]"), violations));
  }
  ZR_ASSIGN_OR_RETURN(Problem problem, Problem::Create(std::move(spec), violations));
  return TeamInput{std::move(problem), policy, options};
}

}  // namespace zoneroute
