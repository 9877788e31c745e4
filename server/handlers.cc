#include "server/handlers.h"

#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "core/model/reachability.h"
#include "server/response_writer.h"

namespace zoneroute {

std::optional<absl::Status> PlanHandler::Step(Violations& violations) {
  if (!job_) return Begin(violations);
  const std::optional<absl::StatusOr<RoutePlan>> result = job_->Advance();
  if (!result) return std::nullopt;
  if (result->ok()) Respond(*input_, **result);
  return result->status();
}

std::optional<absl::Status> PlanHandler::Begin(Violations& violations) {
  const Clock::time_point start = Clock::now();
  ZR_ASSIGN_OR_RETURN(PlanInput input, ReadRequest(request_, registry_, arrival_, violations));
  if (request_.validate_only()) return CheckReachability(input.problem);
  input_ = std::make_unique<PlanInput>(std::move(input));
  job_ = std::make_unique<RouteJob>(input_->problem, input_->options);
  validation_seconds_ = SecondsSince(start);
  return std::nullopt;
}

void PlanHandler::Respond(const PlanInput& input, const RoutePlan& plan) {
  const double working =
      validation_seconds_ + plan.policy_seconds + plan.search_seconds + plan.scoring_seconds;
  v1::StageTimes& times = *response_.mutable_stage_times();
  times.set_queue_seconds(std::max(0.0, SecondsSince(arrival_) - working));
  times.set_validation_seconds(validation_seconds_);
  WriteResponse(input, plan, response_);
}

std::optional<absl::Status> EvaluateHandler::Step(Violations& violations) {
  ZR_ASSIGN_OR_RETURN(const EvaluateInput input, ReadRequest(request_, registry_, violations));
  if (request_.validate_only()) return CheckReachability(input.problem);
  const Policy* policy = input.policy != nullptr ? &input.policy->policy : nullptr;
  ZR_ASSIGN_OR_RETURN(const RouteEvaluation evaluation,
                      EvaluateRoute(input.problem, input.order, input.reference, policy));
  WriteResponse(input, evaluation, response_);
  return absl::OkStatus();
}

}  // namespace zoneroute
