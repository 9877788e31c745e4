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

  // Makes one of the client's blocking calls, as in Call(&Client::PlanRoute, request).
  auto Call(auto method, const auto&... request) const {
    auto answer = std::invoke(method, client_, request...);
    if (!answer.ok()) answer = Explain(answer.status());
    return answer;
  }

  // The only call that does not block, or try again. `done` gets its status on another thread, and
  // the response is dropped unread. `stop` cancels the call.
  void Start(const EncodedCall& call, const std::stop_token& stop,
             std::function<void(const absl::Status&)> done) const;

 private:
  absl::Status Explain(const absl::Status& status) const;

  Client client_;
};

}  // namespace zoneroute
