#include "core/search/team/team_search.h"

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

TeamSearch::TeamSearch(const Fleet& fleet, std::span<const Prospect> prospects,
                       const TeamOrders& start)
    : workspace_(fleet, prospects, kSeed),
      elites_(fleet),
      annealer_(std::make_unique<Annealer>(Roster(fleet, start), workspace_)) {}

// More budget buys both more runs and longer ones.
void TeamSearch::PlanRuns(double expected_steps) {
  int served = 1;
  for (const StopOrder& order : annealer_->best().orders) served += Size(order);
  run_count_ = std::max(1, static_cast<int>(0.8 * std::sqrt(expected_steps / served) - 0.7));
}

Roster TeamSearch::NextStart() {
  Random& random = workspace_.random;
  if (is_last_run()) return {workspace_.fleet, elites_.best().orders};
  // The circle of parents narrows towards the end.
  if (!is_fresh_run()) return elites_.Breed(2 + (run_count_ - run_) / 3, random);
  // Each tour grows from a random stop, which sends it to a region of its own.
  TeamOrders seeds(workspace_.fleet.van_count());
  for (StopOrder& order : seeds)
    order = {workspace_.servable[random.Below(Size(workspace_.servable))]};
  return {workspace_.fleet, seeds};
}

void TeamSearch::RunSlice(double progress) {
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

TeamSolution TeamSearch::Finish() {
  elites_.Offer(annealer_->best());
  Roster roster(workspace_.fleet, elites_.best().orders);
  Settle(roster, workspace_);
  return roster.ToSolution();
}

}  // namespace zoneroute
