#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"

#include "core/net/address.h"

namespace zoneroute {

struct Readiness {
  bool ready = false;
  std::string explanation;  // One line.
};

// Serves /metrics, /livez and /readyz on threads of its own, until it is destroyed. A slow or idle
// caller holds up neither the others nor the destructor.
class HttpEndpoints {
 public:
  // Both functions are called from those threads.
  HttpEndpoints(std::function<std::string()> scrape, std::function<Readiness()> readiness);
  ~HttpEndpoints();

  // Returns the address with its actual port.
  absl::StatusOr<Address> Listen(Address address);

 private:
  struct Shared;
  class ThreadPerConnection;

  std::shared_ptr<Shared> shared_;
  std::jthread listener_;
};

}  // namespace zoneroute
