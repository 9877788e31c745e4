#pragma once

#include <mutex>

#include "grpcpp/health_check_service_interface.h"

#include "server/telemetry/http_endpoints.h"

namespace zoneroute {

// Whether the server should be sent requests. /readyz and gRPC's health service say the same.
// Thread-safe.
class ServingState {
 public:
  explicit ServingState(bool needs_device) : needs_device_(needs_device) {}

  // `health` must live until Close.
  void Open(grpc::HealthCheckServiceInterface& health);
  void Close();
  void SetDeviceWorks(bool works);

  Readiness Check() const;

 private:
  bool IsReady() const { return health_ != nullptr && (device_works_ || !needs_device_); }
  void Publish();

  const bool needs_device_;
  mutable std::mutex mutex_;
  grpc::HealthCheckServiceInterface* health_ = nullptr;  // Null unless the server is open.
  bool device_works_ = true;
};

}  // namespace zoneroute
