#include "server/response_writer.h"

#include "absl/time/time.h"

namespace zoneroute {
namespace {

v1::ZoneBasis ToProto(ZoneBasis basis) {
  switch (basis) {
    case ZoneBasis::kZonesIgnored:
      return v1::ZONE_BASIS_ZONES_IGNORED;
    case ZoneBasis::kPolicyWithHistory:
      return v1::ZONE_BASIS_POLICY_WITH_HISTORY;
    case ZoneBasis::kPolicyWithoutHistory:
      return v1::ZONE_BASIS_POLICY_WITHOUT_HISTORY;
    case ZoneBasis::kNoPolicy:
      return v1::ZONE_BASIS_NO_POLICY;
    case ZoneBasis::kTooManyZones:
      return v1::ZONE_BASIS_TOO_MANY_ZONES;
    case ZoneBasis::kNoTimeForPolicy:
      return v1::ZONE_BASIS_NO_TIME_FOR_POLICY;
  }
  return v1::ZONE_BASIS_UNSPECIFIED;
}

void WriteVisit(const RouteProblem& problem, const Visit& visit, v1::Visit& out) {
  out.set_stop_id(problem.stop(visit.stop).id);
  out.set_travel_seconds(visit.travel_seconds);
  out.set_arrival_seconds(visit.arrival_seconds);
  out.set_wait_seconds(visit.wait_seconds);
  out.set_start_seconds(visit.start_seconds);
  out.set_late_seconds(visit.late_seconds);
  out.set_departure_seconds(visit.departure_seconds);
}

void WriteRoute(const RouteProblem& problem, const RouteReport& report, v1::Route& out) {
  const Schedule& schedule = report.schedule;
  for (const Visit& visit : schedule.visits) WriteVisit(problem, visit, *out.add_visits());
  out.set_travel_seconds(schedule.travel_seconds);
  out.set_service_seconds(schedule.service_seconds);
  out.set_wait_seconds(schedule.wait_seconds);
  out.set_late_seconds(schedule.late_seconds);
  out.set_end_seconds(schedule.end_seconds);
  out.set_end_late_seconds(schedule.end_late_seconds);
  for (int place = 0; place < Size(report.zones); ++place) {
    v1::ZoneChoice& choice = *out.add_zone_order();
    choice.set_zone_id(problem.zoning().zones[report.zones[place]].label);
    if (!report.zone_probabilities.empty())
      choice.set_probability(report.zone_probabilities[place]);
  }
  if (report.log_likelihood) out.set_log_likelihood(*report.log_likelihood);
  if (report.confidence) out.set_confidence(*report.confidence);
}

template <typename Response>
void WriteBasis(ZoneBasis basis, const NamedPolicy* policy, Response& response) {
  response.set_zone_basis(ToProto(basis));
  if (!UsesPolicy(basis)) return;
  response.mutable_policy()->set_name(policy->name);
  response.mutable_policy()->set_version(policy->version);
}

}  // namespace

void WriteResponse(const PlanInput& input, const RoutePlan& plan, v1::PlanRouteResponse& response) {
  WriteRoute(input.problem, plan.route, *response.mutable_route());
  for (const RouteReport& alternative : plan.alternatives) {
    WriteRoute(input.problem, alternative, *response.add_alternatives());
  }
  WriteBasis(plan.basis, input.policy, response);
  if (plan.unrefined_travel_seconds) {
    response.set_unrefined_travel_seconds(*plan.unrefined_travel_seconds);
  }
  if (plan.shortest_travel_seconds) {
    response.set_seconds_over_shortest(plan.route.schedule.travel_seconds -
                                       *plan.shortest_travel_seconds);
  }
  response.set_termination(plan.ended_by_clock ? v1::TERMINATION_TIME_LIMIT
                                               : v1::TERMINATION_COMPLETED);
  v1::StageTimes& times = *response.mutable_stage_times();
  times.set_policy_seconds(plan.policy_seconds);
  times.set_search_seconds(plan.search_seconds);
  times.set_scoring_seconds(plan.scoring_seconds);
}

void WriteResponse(const EvaluateInput& input, const RouteEvaluation& evaluation,
                   v1::EvaluateRouteResponse& response) {
  WriteRoute(input.problem, evaluation.route, *response.mutable_route());
  WriteBasis(evaluation.basis, input.policy, response);
  if (evaluation.similarity_score) response.set_similarity_score(*evaluation.similarity_score);
}

void WriteResponse(const PolicyRegistry& registry, v1::ListPoliciesResponse& response) {
  for (const auto& [name, version, policy] : registry.policies()) {
    const Manifest& manifest = policy.manifest();
    v1::PolicyInfo& info = *response.add_policies();
    info.set_name(name);
    info.set_version(version);
    info.mutable_depot_ids()->Assign(manifest.depots.begin(), manifest.depots.end());
    info.set_shipped(manifest.shipped);
    info.set_trained_at(
        absl::FormatTime(absl::RFC3339_sec, manifest.trained_at, absl::UTCTimeZone()));
    info.mutable_validation_scores()->insert(manifest.scores.begin(), manifest.scores.end());
    info.set_device(NameOf(policy.device()));
  }
}

}  // namespace zoneroute
