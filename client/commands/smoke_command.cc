#include "client/commands/smoke_command.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

#include "client/rpc/request_builder.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/model/evaluation/fleet_schedule.h"
#include "core/model/evaluation/schedule.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {
namespace {

constexpr int kStopCount = 60;
constexpr int kVehicleCount = 3;

absl::Status Require(bool condition, std::string_view otherwise) {
  return condition ? absl::OkStatus() : absl::InternalError(otherwise);
}

template <typename Route>
absl::Status CheckTimes(const Schedule& expected, const Route& route) {
  const auto same = [](double a, double b) { return std::abs(a - b) < 1e-6; };
  for (int place = 0; place < route.visits_size(); ++place) {
    ZR_RETURN_IF_ERROR(
        Require(same(route.visits(place).arrival_seconds(), expected.visits[place].arrival_seconds),
                "an arrival time does not follow from the matrix"));
  }
  return Require(same(route.travel_seconds(), expected.travel_seconds),
                 "the travel time does not follow from the matrix");
}

absl::Status CheckZones(const Problem& problem, const StopOrder& order, const v1::Route& route) {
  std::vector<std::string> driven;
  for (const StopIndex stop : order) {
    const std::string& zone = problem.stop(stop).zone_id;
    if (driven.empty() || driven.back() != zone) driven.push_back(zone);
  }
  std::vector<std::string> reported;
  for (const v1::ZoneChoice& choice : route.zone_order()) {
    ZR_RETURN_IF_ERROR(Require(choice.probability() > 0 && choice.probability() <= 1,
                               "a zone's probability is missing or out of range"));
    reported.push_back(choice.zone_id());
  }
  return Require(driven == reported, "the visits do not follow the zone order");
}

absl::Status CheckRoute(const Problem& problem, const v1::PlanRouteResponse& response) {
  const v1::Route& route = response.route();
  std::vector<std::string> ids;
  for (const v1::Visit& visit : route.visits()) ids.push_back(visit.stop_id());
  Violations violations;
  const StopOrder order = problem.ResolveOrder(ids, "visits", violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  ZR_ASSIGN_OR_RETURN(const Schedule expected, EvaluateSchedule(problem, order));
  ZR_RETURN_IF_ERROR(CheckTimes(expected, route));
  ZR_RETURN_IF_ERROR(CheckZones(problem, order, route));
  return Require(route.travel_seconds() <= response.unrefined_travel_seconds(),
                 "refinement lengthened the route");
}

absl::Status CheckTeam(const Problem& problem, const v1::PlanTeamResponse& response) {
  FleetOrders orders;
  for (const v1::TeamRoute& route : response.routes()) {
    StopOrder& order = orders.emplace_back();
    for (const v1::Visit& visit : route.visits()) {
      const auto stop = std::ranges::find(problem.stops(), visit.stop_id(), &Stop::id);
      ZR_RETURN_IF_ERROR(Require(stop != problem.stops().end(), "a visit is to no known stop"));
      order.push_back(static_cast<StopIndex>(stop - problem.stops().begin()));
    }
  }
  ZR_RETURN_IF_ERROR(Require(Size(orders) == problem.vehicle_count(), "a vehicle has no route"));
  ZR_ASSIGN_OR_RETURN(const FleetSchedule expected, EvaluateFleet(problem, orders));
  for (int vehicle = 0; vehicle < problem.vehicle_count(); ++vehicle) {
    ZR_RETURN_IF_ERROR(CheckTimes(expected.vehicles[vehicle].schedule, response.routes(vehicle)));
  }
  return Require(expected.prize > 0 && response.prize() == expected.prize &&
                     response.skipped_size() == Size(expected.skipped),
                 "the prize or the skipped stops do not follow from the visits");
}

absl::Status Judge(const std::string& policy, const v1::PolicyId& answered, absl::Status check) {
  check.Update(Require(answered.name() == policy, "another policy answered"));
  return Require(check.ok(),
                 absl::StrCat("wrong answer with policy ", Quoted(policy), ": ", check.message()));
}

absl::Status TryZonePolicy(const Connection& connection, const std::string& policy) {
  ZR_ASSIGN_OR_RETURN(const Problem problem, Problem::Create(GenerateRoute(kStopCount, 1)));
  v1::PlanRouteRequest request = ToRouteRequest(problem.spec());
  request.set_policy(policy);
  ZR_ASSIGN_OR_RETURN(const v1::PlanRouteResponse response,
                      connection.Call(&Client::PlanRoute, request));
  return Judge(policy, response.policy(), CheckRoute(problem, response));
}

absl::Status TryTeamPolicy(const Connection& connection, const std::string& policy) {
  ZR_ASSIGN_OR_RETURN(const Problem problem,
                      Problem::Create(GenerateBusyDay(kStopCount, kVehicleCount, 1)));
  v1::PlanTeamRequest request = ToTeamRequest(problem.spec());
  request.set_policy(policy);
  ZR_ASSIGN_OR_RETURN(const v1::PlanTeamResponse response,
                      connection.Call(&Client::PlanTeam, request));
  return Judge(policy, response.policy(), CheckTeam(problem, response));
}

}  // namespace

absl::Status RunSmoke(const Connection& connection) {
  ZR_RETURN_IF_ERROR(connection.WaitUntilReady());
  ZR_ASSIGN_OR_RETURN(const v1::ListPoliciesResponse listed,
                      connection.Call(&Client::ListPolicies));
  ZR_RETURN_IF_ERROR(Require(!listed.policies().empty(), "the server has no policies"));

  for (const v1::PolicyInfo& policy : listed.policies()) {
    ZR_RETURN_IF_ERROR(Require(
        policy.state() != v1::POLICY_STATE_FAILED,
        absl::StrCat("policy ", Quoted(policy.name()), " does not load: ", policy.last_error())));
    const auto attempt = policy.kind() == v1::POLICY_KIND_TEAM ? TryTeamPolicy : TryZonePolicy;
    ZR_RETURN_IF_ERROR(attempt(connection, policy.name()));
    std::cout << "OK: policy " << Printable(policy.name()) << " version " << policy.version()
              << " planned " << kStopCount << " stops on " << Printable(policy.device()) << '\n';
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
