#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <utility>

#include "core/planner/team_job.h"
#include "server/batcher.h"
#include "server/device_health.h"
#include "server/metrics.h"
#include "server/offload_rule.h"
#include "server/policy_registry.h"

namespace zoneroute {

// The server's use of its device. Work that fails there is left for the CPU, so no request fails
// with it. Thread-safe.
class Accelerator {
 public:
  struct Options {
    OffloadRule::Mode mode = OffloadRule::Mode::kNever;
    std::chrono::milliseconds retry_interval{10'000};
    // Throws if the device fails.
    Batcher::Run answer_batch = [](std::span<ZoneQuery* const> batch) {
      batch.front()->policy->AnswerBatch(batch);
    };
  };

  // Warms up and times the zone policies. `on_health` hears of each failure and recovery, on any
  // thread. The registry and the metrics must outlive it.
  Accelerator(Options options, const PolicyRegistry& registry, Metrics& metrics,
              std::function<void(bool healthy)> on_health);

  bool healthy() const { return health_.healthy(); }

  // Whether to Submit it, rather than leave it to its worker.
  bool Takes(const ZoneQuery& query, double tasks_per_worker, const Deadline& deadline) const {
    return healthy() && rule_.TakesZones(query.features.size(), tasks_per_worker, deadline);
  }
  // As Batcher::Submit. The query may come back with no opinion.
  void Submit(ZoneQuery& query, std::function<void()> done) {
    batcher_.Submit(query, std::move(done));
  }

  // Lets a team's policy decode on the device, if that is worth it.
  void Offer(const TeamProblem& problem, TeamOptions& options);

 private:
  void RunBatch(std::span<ZoneQuery* const> batch);
  InferenceSpeeds MeasureSpeeds() const;
  void Probe() const;

  Options options_;
  const PolicyRegistry& registry_;
  Metrics& metrics_;
  OffloadRule rule_;
  DeviceHealth health_;
  Batcher batcher_;
};

}  // namespace zoneroute
