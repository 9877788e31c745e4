#include "server/telemetry/serving_state.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace zoneroute {

void ServingState::Open(grpc::HealthCheckServiceInterface& health) {
  const std::scoped_lock lock(mutex_);
  health_ = &health;
  Publish();
}

void ServingState::Close() {
  const std::scoped_lock lock(mutex_);
  if (health_ != nullptr) std::exchange(health_, nullptr)->Shutdown();
}

void ServingState::SetDeviceWorks(bool works) {
  const std::scoped_lock lock(mutex_);
  device_works_ = works;
  Publish();
}

Readiness ServingState::Check() const {
  const std::scoped_lock lock(mutex_);
  return {IsReady(),
          absl::StrCat(IsReady() ? "ready" : "not ready",
                       device_works_ ? "" : ": the device has failed, so policies run on the CPU")};
}

void ServingState::Publish() {
  if (health_ != nullptr) health_->SetServingStatus(IsReady());
}

}  // namespace zoneroute
