#include "core/planner/fleet/policy_plan.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/search/fleet/split.h"

namespace zoneroute {

Steps<FleetOrders> PlanByTeamPolicy(const Problem& problem, TeamContext& context) {
  const TeamContext::Stage stage(context, &JobTimes::policy_seconds);
  TeamOptions& options = context.options;
  const double kept_seconds = options.search && options.deadline.is_set()
                                  ? std::max(0.0, options.deadline.SecondsLeft() / 2)
                                  : 0;
  const auto is_out_of_time = [&] {
    return context.times.ended_by_clock = options.deadline.PassesWithin(kept_seconds);
  };

  std::unique_ptr<TourDecoder> decoder;
  std::optional<std::vector<StopOrder>> tours;
  while (!tours) {
    co_await Pause();
    try {
      if (!decoder) decoder = options.policy->Encode(problem, options.samples, options.on_device);
      if (!decoder->Advance() || is_out_of_time()) tours = decoder->Tours();
    } catch (const std::exception& error) {
      if (!std::exchange(options.on_device, false)) throw;
      options.on_device_failure(error.what());
      decoder.reset();
    }
  }
  decoder.reset();

  const Instance instance(problem);
  FleetSolution best = {.orders = FleetOrders(problem.vehicle_count())};
  for (const StopOrder& tour : *tours) {
    if (&tour != tours->data() && is_out_of_time()) break;
    co_await Pause();
    if (FleetSolution split = SplitTour(instance, tour); split.value > best.value)
      best = std::move(split);
  }
  co_return std::move(best.orders);
}

}  // namespace zoneroute
