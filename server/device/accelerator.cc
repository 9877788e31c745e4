#include "server/device/accelerator.h"

#include <array>
#include <exception>

#include "absl/log/absl_log.h"

#include "core/base/deadline.h"
#include "core/planner/zone_advisor.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {

Accelerator::Accelerator(Options options, const PolicyStore& policies, Metrics& metrics,
                         std::function<void(bool healthy)> on_health)
    : options_(std::move(options)),
      metrics_(metrics),
      rule_{options_.mode},
      health_({.probe =
                   [this, &policies] {
                     const auto registry = policies.Current();
                     for (const NamedPolicy* policy : registry->serving()) Probe(*policy);
                   },
               .on_outcome =
                   [&metrics, on_health = std::move(on_health)](bool healthy) {
                     metrics.SetDeviceHealth(healthy);
                     on_health(healthy);
                   }},
              options_.retry_interval),
      batcher_([this](std::span<ZoneQuery* const> batch) { RunBatch(batch); }) {}

void Accelerator::Prepare(const NamedPolicy& policy) {
  if (options_.mode == OffloadRule::Mode::kNever) return;
  try {
    Probe(policy);
  } catch (const std::exception& error) {
    health_.ReportFailure(error.what());
  }
}

void Accelerator::Probe(const NamedPolicy& named) {
  if (const ZonePolicy* const policy = named.for_zones()) {
    const InferenceSpeeds speeds = MeasureSpeeds(*policy);
    const std::scoped_lock lock(mutex_);
    // The quickest stands for all, since slower networks are only there for comparison.
    const double known = rule_.speeds.cpu_seconds_per_pair;
    if (known == 0 || speeds.cpu_seconds_per_pair < known) rule_.speeds = speeds;
  } else {
    const Problem problem = *Problem::Create(GenerateBusyDay(50, 2, /*seed=*/1));
    named.for_teams()->Encode(problem, /*samples=*/8, /*on_device=*/true)->Advance();
  }
}

InferenceSpeeds Accelerator::MeasureSpeeds(const ZonePolicy& policy) const {
  constexpr int kUsualStops = 150;
  const Problem problem = *Problem::Create(GenerateRoute(kUsualStops, /*seed=*/1));
  ZoneAdvisor advisor(problem, policy);
  ZoneQuery& query = advisor.query();
  const double on_device = WarmSecondsOf([&] { options_.answer_batch(std::array{&query}); });
  const double on_cpu = WarmSecondsOf([&] { policy.Answer(query); });
  ABSL_LOG(INFO) << "A usual route's zones take " << 1000 * on_cpu << " ms on a worker, and "
                 << 1000 * on_device << " ms as a batch of one on " << NameOf(policy.device());
  const double size = query.features.size();
  return {on_cpu / size / size, on_device / size};
}

bool Accelerator::Takes(std::span<ZoneQuery* const> queries, double tasks_per_worker,
                        const Deadline& deadline) const {
  int nodes = 0;
  for (const ZoneQuery* query : queries) nodes += query->features.size();
  const std::scoped_lock lock(mutex_);
  return healthy() && rule_.TakesZones(nodes / Size(queries), tasks_per_worker, deadline);
}

void Accelerator::Submit(std::span<ZoneQuery* const> queries, std::function<void()> done,
                         const std::function<bool()>& is_wanted) {
  // Only the batcher's thread counts it down.
  const auto left = std::make_shared<size_t>(queries.size());
  const auto count_down = [left, done = std::move(done)] {
    if (--*left == 0) done();
  };
  std::list<Batcher::Ticket> tickets;
  for (ZoneQuery* const query : queries) tickets.push_back({query, count_down, is_wanted});
  batcher_.SubmitAll(std::move(tickets));
}

void Accelerator::RunBatch(std::span<ZoneQuery* const> batch) {
  if (!healthy()) return;
  try {
    options_.answer_batch(batch);
    metrics_.CountBatch(Size(batch));
  } catch (const std::exception& error) {
    health_.ReportFailure(error.what());
  }
}

void Accelerator::Offer(const Problem& problem, TeamOptions& options) {
  const std::scoped_lock lock(mutex_);
  options.on_device = options.policy != nullptr && healthy() &&
                      rule_.TakesTeam(problem.stop_count(), options.samples,
                                      team_token_.use_count() > 1, options.deadline);
  if (!options.on_device) return;
  options.on_device_failure = [this, token = team_token_](std::string_view cause) {
    health_.ReportFailure(cause);
  };
}

}  // namespace zoneroute
