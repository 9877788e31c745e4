#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "zoneroute/v1/routing.pb.h"

namespace grpc {
class Channel;
class ChannelCredentials;
class ClientContext;
}  // namespace grpc

namespace zoneroute {

struct ClientOptions {
  std::string server = "127.0.0.1:50051";  // HOST:PORT, or any other target that gRPC knows.
  // The deadline of each call, with all its attempts.
  std::chrono::duration<double> timeout = std::chrono::seconds(90);
  // UNAVAILABLE and CANCELLED are tried again: after about 0.1 s, then twice as long, up to 2 s.
  int attempts = 5;
  std::shared_ptr<grpc::ChannelCredentials> credentials;  // Null: plain text.
  std::string bearer_token;  // If any. Without credentials, it too travels in plain text.
};

// The key of an error's payload, which is the server's google.rpc.Status with its details. An error
// that did not come from a server has none.
inline constexpr std::string_view kDetailsPayload = "type.googleapis.com/google.rpc.Status";

// Blocking calls to a zoneroute server; routing.proto describes them. It connects on the first
// call. Threads may share one, and copies share its connection.
class Client {
 public:
  explicit Client(ClientOptions options = {});

  absl::StatusOr<v1::PlanRouteResponse> PlanRoute(const v1::PlanRouteRequest& request) const;
  absl::StatusOr<v1::EvaluateRouteResponse> EvaluateRoute(
      const v1::EvaluateRouteRequest& request) const;
  absl::StatusOr<v1::PlanTeamResponse> PlanTeam(const v1::PlanTeamRequest& request) const;
  absl::StatusOr<v1::ListPoliciesResponse> ListPolicies() const;

  const ClientOptions& options() const { return options_; }
  // For other services of the same server, such as health.
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  // Gives a call on that channel the bearer token, and a deadline one timeout from now.
  void Prepare(grpc::ClientContext& context) const;

 private:
  ClientOptions options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace zoneroute
