#include "server/serve.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <memory>

#include "absl/log/absl_log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/status_macros.h"
#include "core/model/limits.h"
#include "server/http_endpoints.h"
#include "server/routing_service.h"

namespace zoneroute {
namespace {

// Calls that are still running after this are cancelled.
constexpr std::chrono::seconds kDrainTime(20);

// Threads inherit the block, so that these signals reach only sigwait.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Sets the address's actual port.
absl::StatusOr<std::unique_ptr<grpc::Server>> StartRpcServer(Address& address,
                                                             RoutingService& service) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  const std::string requested = address.ToString();
  grpc::ServerBuilder builder;
  builder.AddListeningPort(requested, grpc::InsecureServerCredentials(), &address.port);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  builder.RegisterService(&service);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (!server) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", requested,
                                               ": it is in use, or not an address of this host"));
  }
  server->GetHealthCheckService()->SetServingStatus(v1::RoutingService::service_full_name(), true);
  return server;
}

void LogPolicies(const PolicyRegistry& registry, const std::filesystem::path& folder) {
  for (const NamedPolicy& policy : registry.policies()) {
    ABSL_LOG(INFO) << "Loaded policy " << Quoted(policy.name) << " version " << policy.version
                   << " on " << NameOf(policy.device());
  }
  ABSL_LOG_IF(WARNING, registry.policies().empty())
      << "No policies in " << folder << "; zones will be ordered by travel time alone";
}

}  // namespace

absl::Status Serve(const ServerOptions& options) {
  const sigset_t stop_signals = BlockStopSignals();
  ZR_ASSIGN_OR_RETURN(Address rpc_address, Address::Parse(options.listen));
  ZR_ASSIGN_OR_RETURN(Address http_address, Address::Parse(options.metrics_listen));
  ZR_ASSIGN_OR_RETURN(const Device device, SelectDevice(options.device));
  ZR_ASSIGN_OR_RETURN(const PolicyRegistry registry,
                      PolicyRegistry::Load(options.policies, device));
  LogPolicies(registry, options.policies);

  Metrics metrics(registry);
  WorkerPool pool(options.workers, options.workers + options.queue);
  RoutingService service(registry, pool, metrics);
  std::atomic<bool> ready = false;
  HttpEndpoints http([&] { return metrics.Scrape(pool.task_count()); },
                     [&] { return ready.load(); });
  ZR_ASSIGN_OR_RETURN(http_address, http.Listen(http_address));
  ZR_ASSIGN_OR_RETURN(const auto server, StartRpcServer(rpc_address, service));
  ready = true;
  ABSL_LOG(INFO) << "Serving RPCs on " << rpc_address.ToString() << " and metrics on "
                 << http_address.ToString() << " with " << options.workers << " workers";

  int signal = 0;
  sigwait(&stop_signals, &signal);
  ABSL_LOG(INFO) << "Draining";
  ready = false;
  server->GetHealthCheckService()->Shutdown();
  service.Drain();
  server->Shutdown(std::chrono::system_clock::now() + kDrainTime);
  return absl::OkStatus();
}

}  // namespace zoneroute
