#include "core/search/fleet/fleet_search.h"

#include <algorithm>
#include <cmath>

namespace zoneroute {
namespace {

constexpr uint64_t kSeed = 1;
constexpr int kStepsPerSlice = 16;
// The steps taken in this share of the budget tell how many the whole will allow.
constexpr double kPacingShare = 0.03;

// Temperatures at which runs start,
constexpr double kFreshHeat = 3;
constexpr double kBredHeat = 0.8;
constexpr double kBestHeat = 0.35;
// and end.
constexpr double kCool = 0.25;
constexpr double kFinal = 0.04;

}  // namespace

FleetSearch::FleetSearch(const Instance& instance, std::span<const Servability> servability,
                         const FleetOrders& start)
    : workspace_(instance, servability, kSeed),
      elites_(workspace_.pricing),
      annealer_(std::make_unique<Annealer>(PlanState(workspace_.pricing, start), workspace_)) {}

// More budget buys both more runs and longer ones.
void FleetSearch::PlanRuns(double expected_steps) {
  int served = 1;
  for (const StopOrder& order : annealer_->best().orders) served += Size(order);
  run_count_ = std::max(1, static_cast<int>(0.8 * std::sqrt(expected_steps / served) - 0.7));
}

PlanState FleetSearch::NextStart() {
  Random& random = workspace_.random;
  if (is_last_run()) return {workspace_.pricing, elites_.best().orders};
  // The circle of parents narrows towards the end.
  if (!is_fresh_run()) return elites_.Breed(2 + (run_count_ - run_) / 3, random);
  // Each tour grows from a random stop, which sends it to a region of its own.
  FleetOrders seeds(workspace_.instance.vehicle_count());
  for (StopOrder& order : seeds)
    order = {StopIndex{workspace_.servable[random.Below(Size(workspace_.servable))]}};
  return {workspace_.pricing, seeds};
}

void FleetSearch::RunSlice(double progress) {
  if (run_count_ == 0 && progress >= kPacingShare) PlanRuns(static_cast<double>(steps_) / progress);
  const double runs_done = progress * run_count_;
  if (const int run = std::min(static_cast<int>(runs_done), run_count_ - 1); run > run_) {
    run_ = run;
    elites_.Offer(annealer_->best());
    annealer_ = std::make_unique<Annealer>(NextStart(), workspace_);
  }
  double heat = kFreshHeat;
  if (run_ > 0 && !is_fresh_run()) heat = is_last_run() ? kBestHeat : kBredHeat;
  const double temperature =
      heat * std::pow((is_last_run() ? kFinal : kCool) / heat, runs_done - run_);
  for (int step = 0; step < kStepsPerSlice; ++step, ++steps_) annealer_->Step(temperature);
}

FleetSolution FleetSearch::Finish() {
  elites_.Offer(annealer_->best());
  PlanState plan(workspace_.pricing, elites_.best().orders);
  Settle(plan, workspace_);
  return plan.ToSolution();
}

}  // namespace zoneroute
