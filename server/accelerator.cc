#include "server/accelerator.h"

#include <algorithm>
#include <array>
#include <exception>

#include "absl/functional/function_ref.h"
#include "absl/log/absl_log.h"

#include "core/planner/zone_advisor.h"
#include "core/training/route_generator.h"

namespace zoneroute {
namespace {

ZoneQuery UsualQuery(const Policy& policy) {
  constexpr int kUsualStops = 150;
  const RouteProblem problem = *RouteProblem::Create(GenerateRoute(kUsualStops, /*seed=*/1));
  return std::move(ZoneAdvisor(problem, policy).query());
}

// The first run loads kernels and fills pools, so the least of a few counts.
double SecondsOf(absl::FunctionRef<void()> work) {
  double least = kInfinity;
  for (int run = 0; run < 4; ++run) {
    const Clock::time_point start = Clock::now();
    work();
    least = std::min(least, SecondsSince(start));
  }
  return least;
}

}  // namespace

Accelerator::Accelerator(Options options, const PolicyRegistry& registry, Metrics& metrics,
                         std::function<void(bool healthy)> on_health)
    : options_(std::move(options)),
      registry_(registry),
      metrics_(metrics),
      rule_{options_.mode},
      health_({.probe = [this] { Probe(); },
               .on_outcome =
                   [&metrics, on_health = std::move(on_health)](bool healthy) {
                     metrics.SetDeviceHealth(healthy);
                     on_health(healthy);
                   }},
              options_.retry_interval),
      batcher_([this](std::span<ZoneQuery* const> batch) { RunBatch(batch); }) {
  if (options_.mode == OffloadRule::Mode::kNever) return;
  try {
    rule_.speeds = MeasureSpeeds();
  } catch (const std::exception& error) {
    health_.ReportFailure(error.what());
  }
}

// Policies differ little in speed, so the last one stands for all.
InferenceSpeeds Accelerator::MeasureSpeeds() const {
  InferenceSpeeds speeds;
  for (const NamedPolicy& named : registry_.policies()) {
    const Policy* const policy = named.for_zones();
    if (policy == nullptr) continue;
    ZoneQuery query = UsualQuery(*policy);
    const double on_cpu = SecondsOf([&] { policy->Answer(query); });
    const double on_device = SecondsOf([&] { options_.answer_batch(std::array{&query}); });
    ABSL_LOG(INFO) << "A usual route's zones take " << 1000 * on_cpu << " ms on a worker, and "
                   << 1000 * on_device << " ms as a batch of one on " << NameOf(policy->device());
    const double size = query.features.size();
    speeds = {on_cpu / size / size, on_device / size};
  }
  return speeds;
}

void Accelerator::Probe() const {
  for (const NamedPolicy& named : registry_.policies()) {
    if (const Policy* const policy = named.for_zones()) {
      ZoneQuery query = UsualQuery(*policy);
      options_.answer_batch(std::array{&query});
    } else {
      const TeamProblem problem = *TeamProblem::Create(GenerateBusyDay(20, 2, /*seed=*/1));
      named.for_teams()->Encode(problem, /*samples=*/0, /*on_device=*/true)->Advance();
    }
  }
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

void Accelerator::Offer(const TeamProblem& problem, TeamOptions& options) {
  options.on_device = healthy() && rule_.TakesTeam(problem.stop_count(), options.samples);
  options.on_device_failure = [this](std::string_view cause) { health_.ReportFailure(cause); };
}

}  // namespace zoneroute
