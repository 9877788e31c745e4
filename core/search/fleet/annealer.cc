#include "core/search/fleet/annealer.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/search/fleet/ruin.h"

namespace zoneroute {
namespace {

// The time that a stop usually takes counts as this share of a prize, because a plan with time to
// spare is nearer to one stop more.
constexpr double kWorthOfTime = 0.25;
// Of that time, this share is counted without waiting, so that driving to pass a wait is not free.
constexpr double kBusyShare = 0.125;
constexpr double kLeastDriveShare = 0.05;
// With every prize collected, only time is at stake.
constexpr double kCoolingWhenAllServed = 0.3;
// A plan that misses acceptance by more than this is not worth polishing.
constexpr double kNearMiss = 0.3;

constexpr float kUrgencyPerAbsence = 0.02;

constexpr int kWorkPerStep = 60;

PlanState Settled(PlanState plan, FleetWorkspace& workspace) {
  Settle(plan, workspace);
  plan.ForgetChanges();
  return plan;
}

}  // namespace

Annealer::Scale::Scale(const Instance& instance, const FleetSolution& solution) {
  std::vector<int64_t> prizes;
  double driving = 0;
  int drives = 0;
  for (const StopOrder& order : solution.orders) {
    for (int place = 0; place < Size(order); ++place) {
      prizes.push_back(instance.site(order[place]).prize());
      if (place == 0) continue;
      driving += Roughly(instance.TabledLeg(order[place - 1], order[place]) -
                         instance.site(order[place - 1]).service);
      ++drives;
    }
  }
  time_per_stop = (Roughly(solution.value.busy) + 1) / std::max(1, Size(prizes));
  if (drives > 0) drive_share = std::clamp(driving / drives / time_per_stop, kLeastDriveShare, 1.0);
  std::erase(prizes, 0);
  if (prizes.empty()) return;
  const auto middle = prizes.begin() + Size(prizes) / 2;
  std::ranges::nth_element(prizes, middle);
  prize = static_cast<double>(*middle);
}

Annealer::Annealer(PlanState start, FleetWorkspace& workspace)
    : workspace_(workspace),
      trial_(Settled(std::move(start), workspace)),
      accepted_(trial_),
      accepted_value_(trial_.value()),
      best_(trial_.ToSolution()),
      usual_(workspace.instance, best_),
      urgency_(workspace.appeal.size()) {
  for (const Node stop : workspace.required) urgency_[stop] = 1;
}

// From weighing a detour against a usual drive, to going by the prize almost alone.
InsertionWeights Annealer::DrawWeights() {
  Random& random = workspace_.random;
  return {.appeal = lacks_required() ? urgency_ : workspace_.appeal,
          .noise = static_cast<float>(random.Uniform(0.1, 0.7)),
          .damping = usual_.drive_share * usual_.time_per_stop * std::exp(random.Uniform(0, 4))};
}

double Annealer::AdvantageOf(const PlanValue& value) const {
  const double prizes =
      lacks_required() ? UrgencyServed(trial_) - UrgencyServed(accepted_)
                       : static_cast<double>(value.worth - accepted_value_.worth) / usual_.prize;
  const double time = std::lerp(Roughly(value.working - accepted_value_.working),
                                Roughly(value.busy - accepted_value_.busy), kBusyShare) /
                      usual_.time_per_stop;
  return (prizes - kWorthOfTime * time) / usual_.drive_share;
}

double Annealer::UrgencyServed(const PlanState& plan) const {
  double sum = 0;
  for (const Node stop : workspace_.required) sum += plan.serves(stop) ? urgency_[stop] : 0;
  return sum;
}

void Annealer::Polish(const InsertionWeights& weighting) {
  bool gained = false;
  for (const VehicleIndex vehicle : trial_.touched())
    gained |= Shorten(trial_, vehicle, workspace_);
  if (gained) Refill(trial_, weighting, workspace_);
}

void Annealer::Step(double temperature) {
  workspace_.work += kWorkPerStep;
  if (lacks_required()) {
    for (const Node stop : workspace_.required)
      urgency_[stop] += accepted_.vehicle_of(stop) == PlanState::kNobody ? kUrgencyPerAbsence : 0;
  }
  const InsertionWeights weighting = DrawWeights();
  Ruin(trial_, workspace_);
  for (const VehicleIndex vehicle : trial_.touched()) {
    if (!IsOnTime(trial_.tour(vehicle))) Shorten(trial_, vehicle, workspace_);
    Trim(trial_, vehicle, weighting.appeal, workspace_);
  }
  Refill(trial_, weighting, workspace_);

  if (accepted_value_.worth == workspace_.servable_worth) temperature *= kCoolingWhenAllServed;
  const double threshold = temperature * std::log(1 - workspace_.random.Unit());
  PlanValue value = trial_.value();
  if (value == accepted_value_) {
    // Nearly always the same plan again, which has been polished.
    for (const VehicleIndex vehicle : trial_.touched()) trial_.assignment(vehicle).fresh.clear();
  } else if (AdvantageOf(value) >= threshold - kNearMiss) {
    Polish(weighting);
    value = trial_.value();
  }
  if (value > best_.value) best_ = trial_.ToSolution();
  if (AdvantageOf(value) >= threshold) {
    accepted_.Match(trial_);
    accepted_value_ = value;
  } else {
    trial_.Match(accepted_);
  }
}

}  // namespace zoneroute
