#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

#include "zoneroute/v1/routing.pb.h"

namespace grpc {
class Channel;
}

namespace zoneroute {

struct ConnectionOptions {
  std::string server = "127.0.0.1:50051";
  double timeout_seconds = 90;  // For each call, and for the wait until ready.
};

// Blocking calls to one server. Errors keep their code, and say in one sentence what went wrong.
class Connection {
 public:
  explicit Connection(ConnectionOptions options);

  // Waits for the server to come up and report itself healthy.
  absl::Status WaitUntilReady() const;

  absl::StatusOr<v1::PlanRouteResponse> PlanRoute(const v1::PlanRouteRequest& request) const;
  absl::StatusOr<v1::PlanTeamResponse> PlanTeam(const v1::PlanTeamRequest& request) const;
  absl::StatusOr<v1::ListPoliciesResponse> ListPolicies() const;

 private:
  ConnectionOptions options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace zoneroute
