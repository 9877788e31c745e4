#include "server/rpc/routing_service.h"

#include <concepts>
#include <exception>
#include <functional>
#include <memory>
#include <utility>

#include "absl/log/absl_log.h"
#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/model/validation.h"
#include "server/rpc/handlers.h"

namespace zoneroute {
namespace {

constexpr double kLongSearchSeconds = 1;

}  // namespace

// It holds the policies that served when its request came, whatever is swapped in meanwhile.
template <typename Handler>
class RoutingService::Task final : public WorkerPool::Task {
 public:
  using Next = WorkerPool::Next;

  Task(RoutingService& service, Call& call)
      : service_(service),
        call_(call),
        registry_(service.policies_.Current()),
        handler_({*registry_, service.accelerator_, call.arrival(), call.record()}, request_,
                 response_) {}

  Next Step() override {
    status_ = call_.CheckWanted();
    if (!status_.ok()) return Next::kFinish;
    if (service_.draining_) handler_.Hurry();
    try {
      const std::optional<absl::Status> result = ParseAndStep();
      if (!result) return (to_batch_ = QueryToBatch()) != nullptr ? Next::kAwait : Next::kStep;
      status_ = *result;
    } catch (const std::exception& error) {  // From Torch or the allocator: fail this call alone.
      ABSL_LOG(ERROR) << "A request failed: " << error.what();
      status_ = absl::InternalError("the server failed on this request; its log has the cause");
    }
    return Next::kFinish;
  }

  void Await(std::function<void()> resume) override {
    service_.accelerator_.Submit(
        {to_batch_, std::move(resume), [this] { return call_.CheckWanted().ok(); }});
  }

  void Finish() override {
    status_.ok() ? call_.Answer(response_) : call_.Fail(status_, violations_);
  }

 private:
  std::optional<absl::Status> ParseAndStep() {
    if (!std::exchange(is_parsed_, true)) ZR_RETURN_IF_ERROR(Parse());
    return handler_.Step(violations_);
  }

  absl::Status Parse() {
    const Clock::time_point start = Clock::now();
    ZR_RETURN_IF_ERROR(call_.ParseRequest(request_, violations_));
    if constexpr (requires { request_.stops(); }) {
      ValidateSizes(request_.stops_size(), request_.travel_times().size(),
                    request_.travel_times().seconds_size(), violations_);
    }
    if constexpr (requires { request_.vehicles(); })
      ValidateFleetSize(request_.vehicles_size(), violations_);
    ZR_RETURN_IF_ERROR(violations_.ToStatus());
    if constexpr (requires { request_.time_limit_seconds(); }) {
      handler_.CountAsValidation(call_.seconds_receiving() + SecondsSince(start));
      if (request_.time_limit_seconds() > kLongSearchSeconds) return call_.ReserveLongSearch();
    }
    return absl::OkStatus();
  }

  ZoneQuery* QueryToBatch() {
    if constexpr (std::same_as<Handler, RouteHandler>) {
      RouteJob& job = *handler_.job();
      ZoneQuery* const query = job.query();
      if (query != nullptr &&
          service_.accelerator_.Takes(*query, service_.pool_.tasks_per_worker(), job.deadline()))
        return query;
    }
    return nullptr;
  }

  RoutingService& service_;
  Call& call_;  // Gone once it is answered.
  std::shared_ptr<const PolicyRegistry> registry_;
  Handler::Request request_;
  Handler::Response response_;
  Handler handler_;
  bool is_parsed_ = false;
  ZoneQuery* to_batch_ = nullptr;
  absl::Status status_;
  Violations violations_;
};

RoutingService::RoutingService(Call::Gate gate, const PolicyStore& policies,
                               Accelerator& accelerator, WorkerPool& pool)
    : gate_(gate), policies_(policies), accelerator_(accelerator), pool_(pool) {
  Register<RouteHandler>("PlanRoute");
  Register<EvaluateHandler>("EvaluateRoute");
  Register<TeamHandler>("PlanTeam");
  Register<ListHandler>("ListPolicies");
}

template <typename Handler>
void RoutingService::Register(std::string_view name) {
  gate_.metrics.RegisterMethod(name);
  methods_[absl::StrCat("/zoneroute.v1.RoutingService/", name)] = {
      name, [this](Call& call) { pool_.Submit(std::make_unique<Task<Handler>>(*this, call)); }};
}

grpc::ServerGenericBidiReactor* RoutingService::CreateReactor(
    grpc::GenericCallbackServerContext* context) {
  const auto method = methods_.find(context->method());
  if (method == methods_.end()) return CallbackGenericService::CreateReactor(context);
  return Call::Begin(method->second.name, *context, gate_, method->second.serve);
}

}  // namespace zoneroute
