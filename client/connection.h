#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"

#include "client/library/zoneroute/client.h"

namespace zoneroute {

// A request as it goes on the wire, which can be sent many times without a copy.
struct EncodedCall {
  std::string method;
  grpc::ByteBuffer request;
};

EncodedCall Encode(const v1::PlanRouteRequest& request);
EncodedCall Encode(const v1::PlanTeamRequest& request);

// The commands' way to a server. Errors keep their code, and say in one sentence what went wrong.
class Connection {
 public:
  explicit Connection(ClientOptions options) : client_(std::move(options)) {}

  // Waits for the server to come up and report itself healthy, for as long as a call may take.
  absl::Status WaitUntilReady() const;

  absl::StatusOr<v1::PlanRouteResponse> PlanRoute(const v1::PlanRouteRequest& request) const;
  absl::StatusOr<v1::EvaluateRouteResponse> EvaluateRoute(
      const v1::EvaluateRouteRequest& request) const;
  absl::StatusOr<v1::PlanTeamResponse> PlanTeam(const v1::PlanTeamRequest& request) const;
  absl::StatusOr<v1::ListPoliciesResponse> ListPolicies() const;

  // The only call that does not block, or try again. `done` gets its status on another thread, and
  // the response is dropped unread. `stop` cancels the call.
  void Start(const EncodedCall& call, const std::stop_token& stop,
             std::function<void(const absl::Status&)> done) const;

 private:
  Client client_;
};

}  // namespace zoneroute
