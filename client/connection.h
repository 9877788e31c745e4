#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"

#include "zoneroute/v1/routing.pb.h"

namespace grpc {
class Channel;
}

namespace zoneroute {

struct ConnectionOptions {
  std::string server = "127.0.0.1:50051";
  double timeout_seconds = 90;  // For each call, and for the wait until ready.
};

// A request as it goes on the wire, which can be sent many times without a copy.
struct EncodedCall {
  std::string method;
  grpc::ByteBuffer request;
};

EncodedCall Encode(const v1::PlanRouteRequest& request);
EncodedCall Encode(const v1::PlanTeamRequest& request);

// Calls to one server. Errors keep their code, and say in one sentence what went wrong.
class Connection {
 public:
  explicit Connection(ConnectionOptions options);

  // Waits for the server to come up and report itself healthy.
  absl::Status WaitUntilReady() const;

  absl::StatusOr<v1::PlanRouteResponse> PlanRoute(const v1::PlanRouteRequest& request) const;
  absl::StatusOr<v1::PlanTeamResponse> PlanTeam(const v1::PlanTeamRequest& request) const;
  absl::StatusOr<v1::ListPoliciesResponse> ListPolicies() const;

  // The only call that does not block. `done` gets its status on another thread, and the response
  // is dropped unread.
  void Start(const EncodedCall& call, std::function<void(const absl::Status&)> done) const;

 private:
  ConnectionOptions options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace zoneroute
