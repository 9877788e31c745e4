#include "client/connection.h"

#include <chrono>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/security/credentials.h"

#include "core/base/deadline.h"
#include "core/model/limits.h"
#include "zoneroute/v1/routing.grpc.pb.h"

namespace zoneroute {
namespace {

namespace health = grpc::health::v1;

constexpr std::chrono::milliseconds kPollInterval(100);

void SetTimeout(const ConnectionOptions& options, grpc::ClientContext& context) {
  context.set_deadline(std::chrono::system_clock::now() +
                       absl::ToChronoMicroseconds(absl::Seconds(options.timeout_seconds)));
}

absl::Status ToStatus(const ConnectionOptions& options, const grpc::Status& status) {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  return {code, absl::StrCat(absl::StatusCodeToString(code), " from ", options.server, ": ",
                             status.error_message())};
}

template <typename Stub, typename Request, typename Response>
absl::StatusOr<Response> Call(const ConnectionOptions& options, Stub stub,
                              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                           Response*),
                              const Request& request) {
  grpc::ClientContext context;
  SetTimeout(options, context);
  Response response;
  const grpc::Status status = (stub.*method)(&context, request, &response);
  if (status.ok()) return response;
  return ToStatus(options, status);
}

EncodedCall Encode(std::string_view method, const google::protobuf::Message& request) {
  const grpc::Slice bytes(request.SerializeAsString());
  return {absl::StrCat("/", v1::RoutingService::service_full_name(), "/", method), {&bytes, 1}};
}

}  // namespace

EncodedCall Encode(const v1::PlanRouteRequest& request) { return Encode("PlanRoute", request); }
EncodedCall Encode(const v1::PlanTeamRequest& request) { return Encode("PlanTeam", request); }

Connection::Connection(ConnectionOptions options) : options_(std::move(options)) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  // The default grows to two minutes, and would miss a server that is just starting.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, kPollInterval.count());
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 5 * kPollInterval.count());
  channel_ =
      grpc::CreateCustomChannel(options_.server, grpc::InsecureChannelCredentials(), arguments);
}

absl::Status Connection::WaitUntilReady() const {
  using Stub = health::Health::Stub;
  const Deadline deadline(Clock::now(), options_.timeout_seconds);
  while (true) {
    const auto answer = Call(options_, Stub(channel_), &Stub::Check, health::HealthCheckRequest());
    if (answer.ok() && answer->status() == health::HealthCheckResponse::SERVING)
      return absl::OkStatus();
    if (deadline.Passed()) {
      return absl::UnavailableError(absl::StrCat(
          "the server was not ready within ", options_.timeout_seconds,
          " s: ", answer.ok() ? "it reports that it is not serving" : answer.status().message()));
    }
    std::this_thread::sleep_for(kPollInterval);
  }
}

absl::StatusOr<v1::PlanRouteResponse> Connection::PlanRoute(
    const v1::PlanRouteRequest& request) const {
  using Stub = v1::RoutingService::Stub;
  return Call(options_, Stub(channel_), &Stub::PlanRoute, request);
}

absl::StatusOr<v1::PlanTeamResponse> Connection::PlanTeam(
    const v1::PlanTeamRequest& request) const {
  using Stub = v1::RoutingService::Stub;
  return Call(options_, Stub(channel_), &Stub::PlanTeam, request);
}

absl::StatusOr<v1::ListPoliciesResponse> Connection::ListPolicies() const {
  using Stub = v1::RoutingService::Stub;
  return Call(options_, Stub(channel_), &Stub::ListPolicies, v1::ListPoliciesRequest());
}

void Connection::Start(const EncodedCall& call,
                       std::function<void(const absl::Status&)> done) const {
  struct InFlight {
    grpc::ClientContext context;
    grpc::ByteBuffer response;
  };
  const auto flight = std::make_shared<InFlight>();
  SetTimeout(options_, flight->context);
  grpc::GenericStub(channel_).UnaryCall(
      &flight->context, call.method, {}, &call.request, &flight->response,
      [this, flight, done = std::move(done)](const grpc::Status& status) {
        done(ToStatus(options_, status));
      });
}

}  // namespace zoneroute
