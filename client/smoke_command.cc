#include "client/smoke_command.h"

#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

#include "client/request_builder.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/model/schedule.h"
#include "core/training/route_generator.h"

namespace zoneroute {
namespace {

constexpr int kStopCount = 60;

absl::Status Require(bool condition, std::string_view otherwise) {
  return condition ? absl::OkStatus() : absl::InternalError(otherwise);
}

absl::Status CheckTimes(const Schedule& expected, const v1::Route& route) {
  const auto same = [](double a, double b) { return std::abs(a - b) < 1e-6; };
  for (int place = 0; place < route.visits_size(); ++place) {
    ZR_RETURN_IF_ERROR(
        Require(same(route.visits(place).arrival_seconds(), expected.visits[place].arrival_seconds),
                "an arrival time does not follow from the matrix"));
  }
  return Require(same(route.travel_seconds(), expected.travel_seconds),
                 "the travel time does not follow from the matrix");
}

absl::Status CheckZones(const RouteProblem& problem, const StopOrder& order,
                        const v1::Route& route) {
  std::vector<std::string> driven;
  for (const int stop : order) {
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

absl::Status CheckAnswer(const RouteProblem& problem, std::string_view policy,
                         const v1::PlanRouteResponse& response) {
  const v1::Route& route = response.route();
  std::vector<std::string> ids;
  for (const v1::Visit& visit : route.visits()) ids.push_back(visit.stop_id());
  Violations violations;
  const StopOrder order = problem.ResolveOrder(ids, "visits", violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  ZR_ASSIGN_OR_RETURN(const Schedule expected, EvaluateSchedule(problem, order));
  ZR_RETURN_IF_ERROR(CheckTimes(expected, route));
  ZR_RETURN_IF_ERROR(CheckZones(problem, order, route));
  ZR_RETURN_IF_ERROR(Require(response.policy().name() == policy, "another policy answered"));
  return Require(route.travel_seconds() < response.unrefined_travel_seconds(),
                 "refinement did not shorten the route");
}

}  // namespace

absl::Status RunSmoke(const Connection& connection) {
  ZR_RETURN_IF_ERROR(connection.WaitUntilReady());
  ZR_ASSIGN_OR_RETURN(const v1::ListPoliciesResponse listed, connection.ListPolicies());
  ZR_RETURN_IF_ERROR(Require(!listed.policies().empty(), "the server has no policies"));

  ZR_ASSIGN_OR_RETURN(const RouteProblem problem,
                      RouteProblem::Create(GenerateRoute(kStopCount, 1)));
  v1::PlanRouteRequest request = ToRequest(problem.spec());
  for (const v1::PolicyInfo& policy : listed.policies()) {
    request.set_policy(policy.name());
    ZR_ASSIGN_OR_RETURN(const v1::PlanRouteResponse response, connection.PlanRoute(request));
    if (const absl::Status status = CheckAnswer(problem, policy.name(), response); !status.ok()) {
      return absl::InternalError(
          absl::StrCat("wrong answer with policy ", Quoted(policy.name()), ": ", status.message()));
    }
    std::cout << "OK: policy " << Printable(policy.name()) << " version " << policy.version()
              << " planned " << kStopCount << " stops on " << Printable(policy.device()) << '\n';
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
