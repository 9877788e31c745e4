#pragma once

#include <atomic>

#include "grpcpp/impl/service_type.h"

#include "server/accelerator.h"
#include "server/call.h"
#include "server/policy_store.h"
#include "server/worker_pool.h"

namespace zoneroute {

// The API's methods. Their work goes to the pool, so that gRPC's own threads never plan or block.
// Its collaborators must outlive every call.
class RoutingService final : public grpc::Service {
 public:
  RoutingService(Call::Gate gate, const PolicyStore& policies, Accelerator& accelerator,
                 WorkerPool& pool);

  // From now on, searches with a time limit answer with the best route that they have.
  void Drain() { draining_ = true; }

 private:
  template <typename Handler>
  class Task;

  // `path` must be a literal.
  template <typename Handler>
  void Register(int index, const char* path);

  Call::Gate gate_;
  const PolicyStore& policies_;
  Accelerator& accelerator_;
  WorkerPool& pool_;
  std::atomic<bool> draining_ = false;
};

}  // namespace zoneroute
