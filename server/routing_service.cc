#include "server/routing_service.h"

#include <chrono>
#include <concepts>
#include <exception>
#include <functional>
#include <memory>
#include <utility>

#include "absl/log/absl_log.h"

#include "core/base/text.h"
#include "core/model/validation.h"
#include "server/response_writer.h"
#include "server/rpc_status.h"

namespace zoneroute {
namespace {

// A call that has not been answered. Its request and response are gone once it has.
class Call {
 public:
  Call(std::string_view method, grpc::CallbackServerContext& context, Metrics& metrics)
      : method_(method), context_(context), reactor_(context.DefaultReactor()), metrics_(metrics) {}

  grpc::ServerUnaryReactor* reactor() const { return reactor_; }

  // An error once nobody waits for the answer.
  absl::Status CheckWanted() const {
    // A client that reaches its deadline cancels, and that may arrive just before ours passes.
    constexpr std::chrono::milliseconds kSlack(20);
    const auto now = std::chrono::system_clock::now();
    const bool cancelled = context_.IsCancelled();
    if ((cancelled ? now + kSlack : now) >= context_.deadline()) {
      return absl::DeadlineExceededError("the call's deadline passed");
    }
    return cancelled ? absl::CancelledError("the call was cancelled") : absl::OkStatus();
  }

  void Answer(const absl::Status& status, const Violations& violations = {}) const {
    metrics_.CountCall(method_, status.code(), SecondsSince(arrival_));
    reactor_->Finish(ToRpcStatus(status, violations));
  }

 private:
  std::string_view method_;
  grpc::CallbackServerContext& context_;
  grpc::ServerUnaryReactor* reactor_;
  Metrics& metrics_;
  Clock::time_point arrival_ = Clock::now();
};

template <typename Handler>
class CallTask final : public WorkerPool::Task {
 public:
  using Next = WorkerPool::Next;

  CallTask(const Call& call, Handler handler, Accelerator& accelerator, const WorkerPool& pool,
           const std::atomic<bool>& draining)
      : call_(call),
        handler_(std::move(handler)),
        accelerator_(accelerator),
        pool_(pool),
        draining_(draining) {}

  Next Step() override {
    status_ = call_.CheckWanted();
    if (!status_.ok()) return Next::kFinish;
    if (draining_) handler_.Hurry();
    try {
      const std::optional<absl::Status> result = handler_.Step(violations_);
      if (!result) return (to_batch_ = QueryToBatch()) != nullptr ? Next::kAwait : Next::kStep;
      status_ = *result;
    } catch (const std::exception& error) {  // From Torch or the allocator: fail this call alone.
      ABSL_LOG(ERROR) << "A request failed: " << Printable(error.what());
      status_ = absl::InternalError("the server failed on this request; its log has the cause");
    }
    return Next::kFinish;
  }

  void Await(std::function<void()> resume) override {
    accelerator_.Submit(
        {to_batch_, std::move(resume), [this] { return call_.CheckWanted().ok(); }});
  }

  void Finish() override { call_.Answer(status_, violations_); }

 private:
  ZoneQuery* QueryToBatch() {
    if constexpr (std::same_as<Handler, PlanHandler>) {
      RouteJob& job = *handler_.job();
      ZoneQuery* const query = job.query();
      if (query != nullptr &&
          accelerator_.Takes(*query, pool_.tasks_per_worker(), job.deadline())) {
        return query;
      }
    }
    return nullptr;
  }

  Call call_;
  Handler handler_;
  Accelerator& accelerator_;
  const WorkerPool& pool_;
  const std::atomic<bool>& draining_;
  ZoneQuery* to_batch_ = nullptr;
  absl::Status status_;
  Violations violations_;
};

}  // namespace

template <typename Handler>
grpc::ServerUnaryReactor* RoutingService::Admit(std::string_view method,
                                                grpc::CallbackServerContext& context,
                                                const Handler::Request& request,
                                                Handler::Response& response) {
  const Call call(method, context, metrics_);
  Violations violations;
  ValidateSizes(request.stops_size(), request.travel_times().size(),
                request.travel_times().seconds_size(), violations);
  if constexpr (requires { request.vehicles(); }) {
    ValidateFleetSize(request.vehicles_size(), violations);
  }
  if (!violations.empty()) {
    call.Answer(violations.ToStatus(), violations);
  } else if (!pool_.TrySubmit(
                 std::make_unique<CallTask<Handler>>(call, Handler(backend_, request, response),
                                                     backend_.accelerator, pool_, draining_))) {
    call.Answer(absl::UnavailableError("the server's queue is full; try again shortly"));
  }
  return call.reactor();
}

grpc::ServerUnaryReactor* RoutingService::PlanRoute(grpc::CallbackServerContext* context,
                                                    const v1::PlanRouteRequest* request,
                                                    v1::PlanRouteResponse* response) {
  return Admit<PlanHandler>("PlanRoute", *context, *request, *response);
}

grpc::ServerUnaryReactor* RoutingService::EvaluateRoute(grpc::CallbackServerContext* context,
                                                        const v1::EvaluateRouteRequest* request,
                                                        v1::EvaluateRouteResponse* response) {
  return Admit<EvaluateHandler>("EvaluateRoute", *context, *request, *response);
}

grpc::ServerUnaryReactor* RoutingService::PlanTeam(grpc::CallbackServerContext* context,
                                                   const v1::PlanTeamRequest* request,
                                                   v1::PlanTeamResponse* response) {
  return Admit<TeamHandler>("PlanTeam", *context, *request, *response);
}

grpc::ServerUnaryReactor* RoutingService::ListPolicies(grpc::CallbackServerContext* context,
                                                       const v1::ListPoliciesRequest* /*request*/,
                                                       v1::ListPoliciesResponse* response) {
  const Call call("ListPolicies", *context, metrics_);
  WriteResponse(backend_.registry, *response);
  call.Answer(absl::OkStatus());
  return call.reactor();
}

}  // namespace zoneroute
