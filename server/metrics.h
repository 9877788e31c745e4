#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"

#include "server/policy_registry.h"

namespace zoneroute {

// What the server tells Prometheus. No label takes a value that a caller chooses. Thread-safe.
class Metrics {
 public:
  explicit Metrics(const PolicyRegistry& policies);

  void CountCall(std::string_view method, absl::StatusCode code, double seconds);
  void CountBatch(int size) { batch_sizes_.Observe(size); }
  // Each call with false counts as a failure.
  void SetDeviceHealth(bool healthy);

  // In Prometheus's text format.
  std::string Scrape(int requests_in_flight);

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& requests_;
  prometheus::Family<prometheus::Histogram>& durations_;
  prometheus::Gauge& in_flight_;
  prometheus::Histogram& batch_sizes_;
  prometheus::Gauge& device_up_;
  prometheus::Counter& device_errors_;
};

}  // namespace zoneroute
