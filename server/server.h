#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

#include "server/accelerator.h"
#include "server/address.h"
#include "server/http_endpoints.h"
#include "server/routing_service.h"
#include "server/serving_state.h"

namespace grpc {
class Server;
}

namespace zoneroute {

struct ServerOptions {
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  std::filesystem::path policies;
  Device device = Device::kCpu;
  // With kAlways, the server is ready only while the device works.
  Accelerator::Options accelerator;
  int workers = 1;
  int queue = 64;  // Requests that may wait, beyond one for each worker.
};

// The server's parts, joined and listening.
class Server {
 public:
  // Fails, before it takes any call, on a bad checkpoint or address.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);
  // Turns unready, and finishes the calls in flight.
  ~Server();

  // With their actual ports.
  const Address& rpc_address() const { return rpc_address_; }
  const Address& http_address() const { return http_address_; }

  double SecondsIdle() const { return pool_.SecondsIdle(); }

 private:
  Server(const ServerOptions& options, PolicyRegistry registry);

  absl::Status Listen(const ServerOptions& options);

  PolicyRegistry registry_;
  ServingState state_;
  Metrics metrics_;
  Accelerator accelerator_;
  WorkerPool pool_;
  RoutingService service_;
  HttpEndpoints http_;
  std::unique_ptr<grpc::Server> rpc_;
  Address rpc_address_;
  Address http_address_;
};

}  // namespace zoneroute
