#include "client/rpc/connection.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub.h"

#include "core/base/deadline.h"
#include "zoneroute/v1/routing.grpc.pb.h"

namespace zoneroute {
namespace {

namespace health = grpc::health::v1;

constexpr std::chrono::milliseconds kPollInterval(100);

absl::Status WithCodeAndServer(const ClientOptions& options, absl::StatusCode code,
                               std::string_view message) {
  return {code,
          absl::StrCat(absl::StatusCodeToString(code), " from ", options.server, ": ", message)};
}

// Empty unless the error came from a server.
std::string ReasonOf(const absl::Status& status) {
  google::rpc::Status details;
  google::rpc::ErrorInfo info;
  if (!details.ParseFromString(status.GetPayload(kDetailsPayload).value_or(absl::Cord())))
    return "";
  for (const auto& detail : details.details()) {
    if (detail.UnpackTo(&info)) break;
  }
  return info.reason();
}

EncodedCall Encode(std::string_view method, const google::protobuf::Message& request) {
  const grpc::Slice bytes(request.SerializeAsString());
  return {absl::StrCat("/", v1::RoutingService::service_full_name(), "/", method), {&bytes, 1}};
}

}  // namespace

EncodedCall Encode(const v1::PlanRouteRequest& request) { return Encode("PlanRoute", request); }
EncodedCall Encode(const v1::PlanTeamRequest& request) { return Encode("PlanTeam", request); }

absl::Status Connection::WaitUntilReady() const {
  const ClientOptions& options = client_.options();
  const Deadline deadline(Clock::now(), options.timeout.count());
  while (true) {
    grpc::ClientContext context;
    client_.Prepare(context);
    health::HealthCheckResponse answer;
    const grpc::Status status =
        health::Health::Stub(client_.channel()).Check(&context, {}, &answer);
    if (status.ok() && answer.status() == health::HealthCheckResponse::SERVING)
      return absl::OkStatus();
    if (deadline.Passed()) {
      return absl::UnavailableError(absl::StrCat(
          "the server at ", options.server, " was not ready within ", options.timeout.count(),
          " s: ", status.ok() ? "it reports that it is not serving" : status.error_message()));
    }
    std::this_thread::sleep_for(kPollInterval);
  }
}

absl::Status Connection::Explain(const absl::Status& status) const {
  const ClientOptions& options = client_.options();
  const std::string reason = ReasonOf(status);
  const bool server_spoke = !reason.empty();
  if (absl::IsDeadlineExceeded(status) && reason != "UPLOAD_TOO_SLOW") {
    return {status.code(), absl::StrCat("the server at ", options.server, " did not answer within ",
                                        options.timeout.count(), " s; --timeout allows longer")};
  }
  if (absl::IsUnavailable(status) && !server_spoke) {
    // gRPC's message is a chain of causes, of which the last is the system's own.
    std::string_view cause = status.message();
    if (const size_t last = cause.rfind(": "); last != std::string_view::npos)
      cause.remove_prefix(last + 2);
    return {status.code(), absl::StrCat("cannot reach a server at ", options.server, " (", cause,
                                        "); check that it runs, and --server and --tls")};
  }
  if (server_spoke && (absl::IsInvalidArgument(status) || absl::IsFailedPrecondition(status)))
    return status;
  return WithCodeAndServer(options, status.code(), status.message());
}

void Connection::Start(const EncodedCall& call, const std::stop_token& stop,
                       std::function<void(const absl::Status&)> done) const {
  struct InFlight {
    grpc::ClientContext context;
    grpc::ByteBuffer response;
    std::optional<std::stop_callback<std::function<void()>>> on_stop;
  };
  const auto flight = std::make_shared<InFlight>();
  client_.Prepare(flight->context);
  flight->on_stop.emplace(stop, [&context = flight->context] { context.TryCancel(); });
  grpc::GenericStub(client_.channel())
      .UnaryCall(&flight->context, call.method, {}, &call.request, &flight->response,
                 [this, flight, done = std::move(done)](const grpc::Status& status) {
                   done(WithCodeAndServer(client_.options(),
                                          static_cast<absl::StatusCode>(status.error_code()),
                                          status.error_message()));
                 });
}

}  // namespace zoneroute
