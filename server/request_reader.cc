#include "server/request_reader.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/unknown_field_set.h"

#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::StrCat;

constexpr double kMaxTimeLimitSeconds = 60;

// A newer client's field would otherwise be ignored in silence.
template <typename Message>
void RefuseUnknownFields(const Message& message, std::string_view path, Violations& violations) {
  if (message.unknown_fields().empty()) return;
  violations.Add(std::string(path),
                 StrCat("has a field numbered ", message.unknown_fields().field(0).number(),
                        ", which this server does not know"));
}

Stop ReadStop(const v1::Stop& stop, const std::string& path, Violations& violations) {
  RefuseUnknownFields(stop, path, violations);
  RefuseUnknownFields(stop.position(), path + ".position", violations);
  RefuseUnknownFields(stop.window(), path + ".window", violations);
  if (!stop.has_location()) violations.Add(path + ".location", "is required");

  Stop read{.id = stop.id(),
            .location = stop.location(),
            .zone_id = stop.zone_id(),
            .service_seconds = stop.service_seconds()};
  if (stop.has_position()) {
    const v1::Position& position = stop.position();
    if (!position.has_latitude()) violations.Add(path + ".position.latitude", "is required");
    if (!position.has_longitude()) violations.Add(path + ".position.longitude", "is required");
    read.position = {position.latitude(), position.longitude()};
  }
  const v1::TimeWindow& window = stop.window();
  if (window.has_earliest_seconds()) read.window.earliest_seconds = window.earliest_seconds();
  if (window.has_latest_seconds()) read.window.latest_seconds = window.latest_seconds();
  return read;
}

template <typename Request>
absl::StatusOr<RouteProblem> ReadProblem(const Request& request, Violations& violations) {
  const v1::TravelTimes& matrix = request.travel_times();
  RefuseUnknownFields(request, "request", violations);
  RefuseUnknownFields(matrix, "travel_times", violations);
  RouteSpec spec{
      .travel_times = {matrix.size(), {matrix.seconds().begin(), matrix.seconds().end()}},
      .start_location = request.start_location(),
      .open_end = request.open_end(),
      .departure_seconds = request.departure_seconds(),
      .depot_id = request.depot_id(),
      .locked_stop_ids = {request.locked_stop_ids().begin(), request.locked_stop_ids().end()}};
  if (request.has_end_location()) spec.end_location = request.end_location();
  if (request.has_latest_end_seconds()) spec.latest_end_seconds = request.latest_end_seconds();
  for (const v1::Stop& stop : request.stops()) {
    spec.stops.push_back(ReadStop(stop, StrCat("stops[", spec.stops.size(), "]"), violations));
  }
  return RouteProblem::Create(std::move(spec), violations);
}

template <typename Request>
const NamedPolicy* FindNamedPolicy(const Request& request, const PolicyRegistry& registry,
                                   Violations& violations) {
  if (request.policy().empty()) return nullptr;
  const NamedPolicy* named = registry.Find(request.policy());
  if (named == nullptr) {
    violations.Add("policy", StrCat("there is none named ", Quoted(request.policy()),
                                    "; ListPolicies gives the names"));
  }
  return named;
}

PlanOptions ReadOptions(const v1::PlanRouteRequest& request, Clock::time_point arrival,
                        Violations& violations) {
  PlanOptions options{.alternatives = request.alternative_count(),
                      .compare_with_shortest = request.compare_with_shortest()};
  if (request.objective() == v1::OBJECTIVE_SHORTEST) options.objective = Objective::kShortest;
  if (!v1::Objective_IsValid(request.objective())) {
    violations.Add("objective",
                   StrCat("is ", request.objective(), ", which this server does not know"));
  }
  if (options.alternatives < 0 || options.alternatives > kMaxAlternatives) {
    violations.Add("alternative_count", StrCat("is ", options.alternatives,
                                               ", but must be from 0 to ", kMaxAlternatives));
  }
  if (request.has_time_limit_seconds()) {
    if (const double seconds = request.time_limit_seconds(); seconds >= 0) {
      options.deadline = Deadline(arrival, std::min(seconds, kMaxTimeLimitSeconds));
    } else {
      violations.Add("time_limit_seconds", StrCat("is ", seconds, ", but must be 0 or more"));
    }
  }
  return options;
}

std::vector<std::string> IdsToEvaluate(const v1::EvaluateRouteRequest& request) {
  std::vector<std::string> ids(request.stop_ids().begin(), request.stop_ids().end());
  if (ids.empty()) {
    for (const v1::Stop& stop : request.stops()) ids.push_back(stop.id());
  }
  return ids;
}

}  // namespace

absl::StatusOr<PlanInput> ReadRequest(const v1::PlanRouteRequest& request,
                                      const PolicyRegistry& registry, Clock::time_point arrival,
                                      Violations& violations) {
  PlanOptions options = ReadOptions(request, arrival, violations);
  const NamedPolicy* policy = FindNamedPolicy(request, registry, violations);
  ZR_ASSIGN_OR_RETURN(RouteProblem problem, ReadProblem(request, violations));
  if (policy == nullptr) policy = registry.DefaultFor(problem.depot_id());
  if (policy != nullptr) options.policy = &policy->policy;
  return PlanInput{std::move(problem), policy, options};
}

absl::StatusOr<EvaluateInput> ReadRequest(const v1::EvaluateRouteRequest& request,
                                          const PolicyRegistry& registry, Violations& violations) {
  const NamedPolicy* policy = FindNamedPolicy(request, registry, violations);
  ZR_ASSIGN_OR_RETURN(RouteProblem problem, ReadProblem(request, violations));
  if (policy == nullptr) policy = registry.DefaultFor(problem.depot_id());

  StopOrder order = problem.ResolveOrder(IdsToEvaluate(request), "stop_ids", violations);
  if (violations.empty() && !problem.KeepsLocks(order)) {
    violations.Add("stop_ids", "must begin with locked_stop_ids, in their order");
  }
  std::optional<StopOrder> reference;
  if (const auto& ids = request.reference_stop_ids(); !ids.empty()) {
    reference = problem.ResolveOrder(std::vector<std::string>(ids.begin(), ids.end()),
                                     "reference_stop_ids", violations);
  }
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  return EvaluateInput{std::move(problem), policy, std::move(order), std::move(reference)};
}

}  // namespace zoneroute
