#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "absl/status/status.h"

#include "server/accelerator.h"
#include "server/request_reader.h"

namespace zoneroute {

// The work of one call, from request to response, in steps. A handler knows nothing of gRPC or of
// threads. Its last step returns the call's status, with any field faults in `violations`.
// What the constructor is given must outlive it.

// What handlers plan with.
struct Backend {
  const PolicyRegistry& registry;
  Accelerator& accelerator;
};

// For a call that runs a job.
template <typename RequestType, typename ResponseType, typename Input, typename Job>
class JobHandler {
 public:
  using Request = RequestType;
  using Response = ResponseType;

  JobHandler(Backend backend, const Request& request, Response& response)
      : backend_(backend), request_(request), response_(response) {}

  std::optional<absl::Status> Step(Violations& violations);
  // Asks for an answer without spending the rest of a time limit.
  void Hurry() {
    if (job_) job_->Hurry();
  }
  // Null until the request has been read.
  Job* job() { return job_.get(); }

 private:
  // gRPC does not say when a call began. This is about what it takes on loopback.
  static constexpr std::chrono::nanoseconds kTimeToReceiveCell{25};

  std::optional<absl::Status> Begin(Violations& violations);
  void WriteTimes(const JobTimes& job);

  Backend backend_;
  const Request& request_;
  Response& response_;
  Clock::duration receiving_ = kTimeToReceiveCell * request_.travel_times().seconds_size();
  Clock::time_point arrival_ = Clock::now() - receiving_;  // Of the request's first byte.
  double validation_seconds_ = 0;
  std::unique_ptr<Input> input_;
  std::unique_ptr<Job> job_;
};

using PlanHandler = JobHandler<v1::PlanRouteRequest, v1::PlanRouteResponse, PlanInput, RouteJob>;
using TeamHandler = JobHandler<v1::PlanTeamRequest, v1::PlanTeamResponse, TeamInput, TeamJob>;

class EvaluateHandler {
 public:
  using Request = v1::EvaluateRouteRequest;
  using Response = v1::EvaluateRouteResponse;

  EvaluateHandler(Backend backend, const Request& request, Response& response)
      : registry_(backend.registry), request_(request), response_(response) {}

  std::optional<absl::Status> Step(Violations& violations);
  void Hurry() {}

 private:
  const PolicyRegistry& registry_;
  const Request& request_;
  Response& response_;
};

}  // namespace zoneroute
