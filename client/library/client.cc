#include "client/library/zoneroute/client.h"

#include <algorithm>
#include <utility>

#include "absl/random/random.h"
#include "absl/strings/cord.h"
#include "absl/time/clock.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

#include "core/model/limits.h"
#include "core/net/address.h"
#include "zoneroute/v1/routing.grpc.pb.h"

namespace zoneroute {
namespace {

using Stub = v1::RoutingService::Stub;

constexpr absl::Duration kFirstPause = absl::Milliseconds(100);
constexpr absl::Duration kLongestPause = absl::Seconds(2);

absl::Time DeadlineFromNow(const ClientOptions& options) {
  return absl::Now() + absl::Seconds(options.timeout.count());
}

absl::Status ToStatus(const grpc::Status& failure) {
  // This client cancels nothing. gRPC reports this for a call that crossed a server's final GOAWAY,
  // but also for any other that was reset.
  if (failure.error_code() == grpc::StatusCode::CANCELLED) {
    return absl::UnavailableError("the server or a proxy cut the call off, and gave no reason");
  }
  absl::Status status(static_cast<absl::StatusCode>(failure.error_code()), failure.error_message());
  if (!failure.error_details().empty())
    status.SetPayload(kDetailsPayload, absl::Cord(failure.error_details()));
  return status;
}

// gRPC's own retries give up on a request over 256 kB, which a route of 180 stops is.
template <typename Request, typename Response>
absl::StatusOr<Response> Call(const Client& client,
                              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                           Response*),
                              const Request& request) {
  const absl::Time deadline = DeadlineFromNow(client.options());
  Stub stub(client.channel());
  absl::Duration pause = kFirstPause;
  for (int attempt = 1;; ++attempt) {
    grpc::ClientContext context;
    client.Prepare(context);
    context.set_deadline(absl::ToChronoTime(deadline));  // All attempts share one.
    Response response;
    const grpc::Status status = (stub.*method)(&context, request, &response);
    if (status.ok()) return response;
    absl::Status failure = ToStatus(status);
    // Callers that were refused together should not come back together.
    const absl::Duration wait = pause * absl::Uniform(absl::BitGen(), 0.8, 1.2);
    if (!absl::IsUnavailable(failure) || attempt >= client.options().attempts ||
        absl::Now() + wait >= deadline) {
      return failure;
    }
    absl::SleepFor(wait);
    pause = std::min(2 * pause, kLongestPause);
  }
}

}  // namespace

Client::Client(ClientOptions options) : options_(std::move(options)) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  // The default grows to two minutes, and would miss a server that is just starting.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  // gRPC would send even these through http_proxy, and any token with them.
  if (Address::Parse(options_.server).value_or(Address()).IsLoopback())
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  channel_ = grpc::CreateCustomChannel(
      options_.server,
      options_.credentials ? options_.credentials : grpc::InsecureChannelCredentials(), arguments);
}

void Client::Prepare(grpc::ClientContext& context) const {
  context.set_deadline(absl::ToChronoTime(DeadlineFromNow(options_)));
  if (!options_.bearer_token.empty())
    context.AddMetadata("authorization", "Bearer " + options_.bearer_token);
}

absl::StatusOr<v1::PlanRouteResponse> Client::PlanRoute(const v1::PlanRouteRequest& request) const {
  return Call(*this, &Stub::PlanRoute, request);
}

absl::StatusOr<v1::EvaluateRouteResponse> Client::EvaluateRoute(
    const v1::EvaluateRouteRequest& request) const {
  return Call(*this, &Stub::EvaluateRoute, request);
}

absl::StatusOr<v1::PlanTeamResponse> Client::PlanTeam(const v1::PlanTeamRequest& request) const {
  return Call(*this, &Stub::PlanTeam, request);
}

absl::StatusOr<v1::ListPoliciesResponse> Client::ListPolicies() const {
  return Call(*this, &Stub::ListPolicies, v1::ListPoliciesRequest());
}

}  // namespace zoneroute
