#pragma once

#include <memory>
#include <optional>

#include "absl/status/status.h"

#include "server/request_reader.h"

namespace zoneroute {

// The work of one call, from request to response, in steps. A handler knows nothing of gRPC or of
// threads. Its last step returns the call's status, with any field faults in `violations`.
// What the constructor is given must outlive it.

class PlanHandler {
 public:
  using Request = v1::PlanRouteRequest;
  using Response = v1::PlanRouteResponse;

  PlanHandler(const PolicyRegistry& registry, const Request& request, Response& response)
      : registry_(registry), request_(request), response_(response) {}

  std::optional<absl::Status> Step(Violations& violations);
  // Asks for an answer without spending the rest of a time limit.
  void Hurry() {
    if (job_) job_->Hurry();
  }

 private:
  std::optional<absl::Status> Begin(Violations& violations);
  void Respond(const PlanInput& input, const RoutePlan& plan);

  const PolicyRegistry& registry_;
  const Request& request_;
  Response& response_;
  Clock::time_point arrival_ = Clock::now();
  double validation_seconds_ = 0;
  std::unique_ptr<PlanInput> input_;
  std::unique_ptr<RouteJob> job_;
};

class EvaluateHandler {
 public:
  using Request = v1::EvaluateRouteRequest;
  using Response = v1::EvaluateRouteResponse;

  EvaluateHandler(const PolicyRegistry& registry, const Request& request, Response& response)
      : registry_(registry), request_(request), response_(response) {}

  std::optional<absl::Status> Step(Violations& violations);
  void Hurry() {}

 private:
  const PolicyRegistry& registry_;
  const Request& request_;
  Response& response_;
};

}  // namespace zoneroute
