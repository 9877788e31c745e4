#include "server/metrics.h"

#include "absl/strings/str_cat.h"
#include "prometheus/text_serializer.h"

namespace zoneroute {

Metrics::Metrics(const PolicyRegistry& policies)
    : requests_(prometheus::BuildCounter()
                    .Name("zoneroute_requests_total")
                    .Help("Finished calls, by method and status code.")
                    .Register(registry_)),
      durations_(prometheus::BuildHistogram()
                     .Name("zoneroute_request_duration_seconds")
                     .Help("From a request's arrival to its answer, queueing included.")
                     .Register(registry_)),
      in_flight_(prometheus::BuildGauge()
                     .Name("zoneroute_requests_in_flight")
                     .Help("Requests that are running or waiting for a worker.")
                     .Register(registry_)
                     .Add({})),
      batch_sizes_(prometheus::BuildHistogram()
                       .Name("zoneroute_batch_routes")
                       .Help("Routes in each batch that the device has answered.")
                       .Register(registry_)
                       .Add({}, prometheus::Histogram::BucketBoundaries{1, 2, 4, 8, 16, 32, 64, 128,
                                                                        256, 512})),
      device_up_(prometheus::BuildGauge()
                     .Name("zoneroute_device_up")
                     .Help("0 while the device has failed and policies run on the CPU, else 1.")
                     .Register(registry_)
                     .Add({})),
      device_errors_(prometheus::BuildCounter()
                         .Name("zoneroute_device_errors_total")
                         .Help("Batches, team decodings and probes that failed on the device.")
                         .Register(registry_)
                         .Add({})) {
  device_up_.Set(1);
  auto& loaded = prometheus::BuildGauge()
                     .Name("zoneroute_policy_info")
                     .Help("1 for each loaded policy version.")
                     .Register(registry_);
  for (const NamedPolicy& policy : policies.policies()) {
    loaded
        .Add({{"policy", policy.name},
              {"version", absl::StrCat(policy.version)},
              {"device", std::string(NameOf(policy.device()))}})
        .Set(1);
  }
}

void Metrics::CountCall(std::string_view method, absl::StatusCode code, double seconds) {
  const std::string name(method);
  requests_.Add({{"method", name}, {"code", absl::StatusCodeToString(code)}}).Increment();
  const prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                           0.1,   0.25,   0.5,   1,    5,     60};
  durations_.Add({{"method", name}}, buckets).Observe(seconds);
}

void Metrics::SetDeviceHealth(bool healthy) {
  device_up_.Set(healthy ? 1 : 0);
  if (!healthy) device_errors_.Increment();
}

std::string Metrics::Scrape(int requests_in_flight) {
  in_flight_.Set(requests_in_flight);
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace zoneroute
