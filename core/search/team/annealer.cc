#include "core/search/team/annealer.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/search/team/ruin.h"

namespace zoneroute {
namespace {

// The time that a stop usually takes counts as this share of a prize, because a plan with time to
// spare is nearer to one stop more.
constexpr double kWorthOfTime = 0.25;
constexpr double kLeastDriveShare = 0.05;
// With every prize collected, only time is at stake.
constexpr double kCoolingWhenAllServed = 0.3;
// A plan that misses acceptance by more than this is not worth polishing.
constexpr double kNearMiss = 0.3;

constexpr float kUrgencyPerAbsence = 0.02;

constexpr int kWorkPerStep = 60;

Roster Settled(Roster roster, TeamWorkspace& workspace) {
  Settle(roster, workspace);
  roster.ForgetChanges();
  return roster;
}

}  // namespace

Annealer::Scale::Scale(const Fleet& fleet, const TeamSolution& solution) {
  std::vector<int64_t> prizes;
  double driving = 0;
  int drives = 0;
  for (const StopOrder& order : solution.orders) {
    for (int place = 0; place < Size(order); ++place) {
      prizes.push_back(fleet.site(order[place]).prize());
      if (place == 0) continue;
      driving += static_cast<double>(fleet.Drive(order[place - 1], order[place]));
      ++drives;
    }
  }
  time_per_stop = static_cast<double>(solution.yield.busy + 1) / std::max(1, Size(prizes));
  if (drives > 0) drive_share = std::clamp(driving / drives / time_per_stop, kLeastDriveShare, 1.0);
  std::erase(prizes, 0);
  if (prizes.empty()) return;
  const auto middle = prizes.begin() + Size(prizes) / 2;
  std::ranges::nth_element(prizes, middle);
  prize = static_cast<double>(*middle);
}

Annealer::Annealer(Roster start, TeamWorkspace& workspace)
    : workspace_(workspace),
      trial_(Settled(std::move(start), workspace)),
      accepted_(trial_),
      accepted_yield_(trial_.yield()),
      best_(trial_.ToSolution()),
      usual_(workspace.fleet, best_),
      urgency_(workspace.appeal.size()) {
  for (const Node stop : workspace.required) urgency_[stop] = 1;
}

// From weighing a detour against a usual drive, to going by the prize almost alone.
Taste Annealer::DrawTaste() {
  Random& random = workspace_.random;
  return {.appeal = lacks_required() ? urgency_ : workspace_.appeal,
          .noise = static_cast<float>(random.Uniform(0.1, 0.7)),
          .damping = usual_.drive_share * usual_.time_per_stop * std::exp(random.Uniform(0, 4))};
}

double Annealer::AdvantageOf(const Yield& yield) const {
  const double prizes =
      lacks_required() ? UrgencyServed(trial_) - UrgencyServed(accepted_)
                       : static_cast<double>(yield.worth - accepted_yield_.worth) / usual_.prize;
  const double time = static_cast<double>(yield.busy - accepted_yield_.busy) / usual_.time_per_stop;
  return (prizes - kWorthOfTime * time) / usual_.drive_share;
}

double Annealer::UrgencyServed(const Roster& roster) const {
  double sum = 0;
  for (const Node stop : workspace_.required)
    sum += roster.van_of(stop) != Roster::kNobody ? urgency_[stop] : 0;
  return sum;
}

void Annealer::Polish(const Taste& taste) {
  bool gained = false;
  for (const int van : trial_.touched()) gained |= Shorten(trial_, van, workspace_);
  if (gained) Refill(trial_, taste, workspace_);
}

void Annealer::Step(double temperature) {
  workspace_.work += kWorkPerStep;
  if (lacks_required()) {
    for (const Node stop : workspace_.required)
      urgency_[stop] += accepted_.van_of(stop) == Roster::kNobody ? kUrgencyPerAbsence : 0;
  }
  const Taste taste = DrawTaste();
  Ruin(trial_, workspace_);
  for (const int van : trial_.touched()) {
    if (!trial_.tour(van).is_on_time()) Shorten(trial_, van, workspace_);
    Trim(trial_, van, taste.appeal, workspace_);
  }
  Refill(trial_, taste, workspace_);

  if (accepted_yield_.worth == workspace_.servable_worth) temperature *= kCoolingWhenAllServed;
  const double threshold = temperature * std::log(1 - workspace_.random.Unit());
  Yield yield = trial_.yield();
  if (yield == accepted_yield_) {
    // Nearly always the same plan again, which has been polished.
    for (const int van : trial_.touched()) trial_.duty(van).fresh.clear();
  } else if (AdvantageOf(yield) >= threshold - kNearMiss) {
    Polish(taste);
    yield = trial_.yield();
  }
  if (yield > best_.yield) best_ = trial_.ToSolution();
  if (AdvantageOf(yield) >= threshold) {
    accepted_.Match(trial_);
    accepted_yield_ = yield;
  } else {
    trial_.Match(accepted_);
  }
}

}  // namespace zoneroute
