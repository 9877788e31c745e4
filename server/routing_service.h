#pragma once

#include <atomic>
#include <string_view>

#include "server/handlers.h"
#include "server/metrics.h"
#include "server/worker_pool.h"
#include "zoneroute/v1/routing.grpc.pb.h"

namespace zoneroute {

// Admits calls and hands them to the pool, so that gRPC's own threads never plan or block.
// Its collaborators must outlive every call.
class RoutingService final : public v1::RoutingService::CallbackService {
 public:
  RoutingService(Backend backend, WorkerPool& pool, Metrics& metrics)
      : backend_(backend), pool_(pool), metrics_(metrics) {}

  grpc::ServerUnaryReactor* PlanRoute(grpc::CallbackServerContext* context,
                                      const v1::PlanRouteRequest* request,
                                      v1::PlanRouteResponse* response) override;
  grpc::ServerUnaryReactor* EvaluateRoute(grpc::CallbackServerContext* context,
                                          const v1::EvaluateRouteRequest* request,
                                          v1::EvaluateRouteResponse* response) override;
  grpc::ServerUnaryReactor* PlanTeam(grpc::CallbackServerContext* context,
                                     const v1::PlanTeamRequest* request,
                                     v1::PlanTeamResponse* response) override;
  grpc::ServerUnaryReactor* ListPolicies(grpc::CallbackServerContext* context,
                                         const v1::ListPoliciesRequest* request,
                                         v1::ListPoliciesResponse* response) override;

  // From now on, searches with a time limit answer with the best route that they have.
  void Drain() { draining_ = true; }

 private:
  template <typename Handler>
  grpc::ServerUnaryReactor* Admit(std::string_view method, grpc::CallbackServerContext& context,
                                  const Handler::Request& request, Handler::Response& response);

  Backend backend_;
  WorkerPool& pool_;
  Metrics& metrics_;
  std::atomic<bool> draining_ = false;
};

}  // namespace zoneroute
