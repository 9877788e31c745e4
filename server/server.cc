#include "server/server.h"

#include <chrono>
#include <utility>

#include "absl/log/absl_log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/status_macros.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

// Calls that are still running after this are cancelled.
constexpr std::chrono::seconds kDrainTime(20);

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

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  ZR_ASSIGN_OR_RETURN(PolicyRegistry registry,
                      PolicyRegistry::Load(options.policies, options.device));
  LogPolicies(registry, options.policies);
  std::unique_ptr<Server> server(new Server(options, std::move(registry)));
  ZR_RETURN_IF_ERROR(server->Listen(options));
  return server;
}

Server::Server(const ServerOptions& options, PolicyRegistry registry)
    : registry_(std::move(registry)),
      state_(options.accelerator.mode == OffloadRule::Mode::kAlways),
      metrics_(registry_),
      accelerator_(options.accelerator, registry_, metrics_,
                   [this](bool healthy) { state_.SetDeviceWorks(healthy); }),
      pool_(options.workers, options.workers + options.queue),
      service_({registry_, accelerator_}, pool_, metrics_),
      http_([this] { return metrics_.Scrape(pool_.task_count()); },
            [this] { return state_.Check(); }) {}

absl::Status Server::Listen(const ServerOptions& options) {
  ZR_ASSIGN_OR_RETURN(rpc_address_, Address::Parse(options.listen));
  ZR_ASSIGN_OR_RETURN(http_address_, Address::Parse(options.metrics_listen));
  ZR_ASSIGN_OR_RETURN(http_address_, http_.Listen(http_address_));
  ZR_ASSIGN_OR_RETURN(rpc_, StartRpcServer(rpc_address_, service_));
  state_.Open(*rpc_->GetHealthCheckService());
  return absl::OkStatus();
}

Server::~Server() {
  state_.Close();
  service_.Drain();
  if (rpc_) rpc_->Shutdown(std::chrono::system_clock::now() + kDrainTime);
}

}  // namespace zoneroute
