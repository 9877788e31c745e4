#include "core/search/refiner.h"

#include <cmath>
#include <utility>

#include "core/search/construction.h"
#include "core/search/descent.h"
#include "core/search/exhaustive.h"
#include "core/search/kicks.h"

namespace zoneroute {
namespace {

constexpr uint64_t kSeed = 1;
constexpr int64_t kSliceWork = 20'000;

// The default effort: so many kicks for each stop, within bounds on the work. It grows with what is
// at stake; giving up on a missing road fails the request.
struct Effort {
  int64_t kicks_per_stop;
  int64_t least_work;
  int64_t most_work;
};
constexpr Effort kEffortInZoneOrder = {1, 40'000, 12'000'000};
constexpr Effort kUsualEffort = {2, 200'000, 12'000'000};
constexpr Effort kEffortWhileLate = {8, 200'000, 100'000'000};
constexpr Effort kEffortWhileRoadMissing = {500, 200'000, 100'000'000};

Effort EffortFor(const Instance& instance, const Cost& best) {
  if (instance.zone_order_binds()) return kEffortInZoneOrder;
  if (best.missing_roads > 0) return kEffortWhileRoadMissing;
  return best.lateness > 0 ? kEffortWhileLate : kUsualEffort;
}

// A longer route is accepted if it adds less than about this share of a mean leg.
constexpr double kTemperature = 0.07;
// After so many kicks for each stop without a new record, the search shakes itself loose.
constexpr int kPatiencePerStop = 4;
constexpr int kKicksInShake = 8;
constexpr double kReinsertShare = 0.75;
constexpr int kMostStopsToPatch = 600;

}  // namespace

Refiner::Refiner(const RouteProblem& problem, const TimeScale& scale, const ZoneRule& rule,
                 int keep)
    : instance_(problem, scale, rule),
      workspace_(instance_, kSeed),
      trial_(instance_, NearestNeighbourPath(instance_), Route::Windows::kIgnore),
      accepted_(instance_, trial_.path()),
      initial_order_(instance_.ToStopOrder(trial_.path())),
      best_(keep),
      zone_order_(rule.order) {
  if (rule.second_stage) {
    initial_order_ = second_stage_.emplace(problem, *rule.second_stage).RouteThrough(zone_order_);
    best_.Offer(Route(instance_, instance_.ToPath(initial_order_)));
    return;
  }
  workspace_.active.AddAll(trial_);
  best_.Offer(accepted_);
  if (is_finished()) {
    SearchExhaustively(instance_, best_);
  } else if (has_windows()) {
    best_.Offer(urgent_.emplace(instance_, MostUrgentPath(instance_)));
  } else if (rule.kind == ZoneRule::Kind::kIgnore && instance_.stop_count() <= kMostStopsToPatch) {
    patcher_.emplace(instance_);
  }
}

bool Refiner::has_spent_default_effort() const {
  const auto [kicks_per_stop, least_work, most_work] = EffortFor(instance_, best_cost());
  if (is_finished() || workspace_.work >= most_work) return true;
  return workspace_.work >= least_work && kicks_ >= kicks_per_stop * instance_.stop_count();
}

void Refiner::RunSlice() {
  if (is_finished()) return;
  if (second_stage_) {
    AdvanceSecondStage(*second_stage_);
    return;
  }
  if (patcher_ && has_descended()) {
    AdvancePatcher(*patcher_);
    return;
  }
  const int64_t limit = workspace_.work + kSliceWork;
  while (Descend(trial_, workspace_, limit) && workspace_.work < limit) OnLocalOptimum();
  // The caller may stop here, in the middle of a descent.
  if (start_ == Start::kConstruction) {
    best_.Offer(Route(instance_, trial_.path()));  // Priced with its windows.
  } else {
    best_.Offer(trial_);
  }
}

// Its route stands even if the last was shorter, which it may be where zones meet.
void Refiner::AdvanceSecondStage(ZoneByZone& stage) {
  stage.Advance();
  best_ = BestRoutes(1);
  best_.Offer(Route(instance_, instance_.ToPath(stage.RouteThrough(zone_order_))));
}

void Refiner::AdvancePatcher(CyclePatcher& patcher) {
  const int64_t limit = workspace_.work + kSliceWork;
  while (!patcher.done() && workspace_.work < limit) workspace_.work += patcher.AssignNext();
  if (!patcher.done()) return;
  StartFrom(Route(instance_, patcher.Path()));
  patcher_.reset();
}

void Refiner::StartFrom(Route route) {
  trial_ = std::move(route);
  workspace_.active.AddAll(trial_);
}

// Where few stops are late, repair keeps most of the zone order. Where many are, it takes too long.
void Refiner::TurnToWindows() {
  start_ = Start::kAfresh;
  trial_ = Route(instance_, trial_.path());
  if (!trial_.is_late()) return;
  if (urgent_ && trial_.timeline()->late_count() > instance_.stop_count() / 4 &&
      urgent_->cost() < trial_.cost()) {
    trial_ = std::move(*urgent_);
    urgent_.reset();
  }
  workspace_.active.AddAll(trial_);
}

void Refiner::OnLocalOptimum() {
  if (start_ == Start::kConstruction) {
    TurnToWindows();
    return;
  }
  best_.Offer(trial_);
  if (start_ == Start::kAfresh || trial_.cost() < record_) {
    record_ = trial_.cost();
    kicks_at_record_ = kicks_;
  }
  if (start_ == Start::kAfresh || Accepts(trial_.cost())) {
    accepted_ = trial_;
  } else {
    trial_ = accepted_;
  }
  workspace_.CountChange(trial_);
  Kick();
  best_.Offer(trial_);  // A runner-up, in case every descent ends at the same route.
}

bool Refiner::Accepts(const Cost& cost) {
  const Cost& current = accepted_.cost();
  // While a road is missing, nothing else matters, and wandering finds a way round sooner.
  if (current.missing_roads > 0) return cost.missing_roads <= current.missing_roads;
  if (cost.Faults() != current.Faults()) return cost < current;
  const double mean_leg = static_cast<double>(current.travel) / accepted_.cut_count();
  const double allowance = -kTemperature * mean_leg * std::log(1 - workspace_.random.Unit());
  return static_cast<double>(cost.travel - current.travel) <= allowance;
}

void Refiner::Kick() {
  const bool stuck =
      ++kicks_ - kicks_at_record_ > int64_t{kPatiencePerStop} * instance_.stop_count();
  const bool constrained = has_windows() || trial_.cost().missing_roads > 0;
  start_ = stuck ? Start::kAfresh : Start::kKick;
  if (stuck) {
    for (int kick = 0; kick < kKicksInShake; ++kick) KickDoubleBridge(trial_, workspace_);
  } else if (urgent_ && best_cost().lateness > 0) {
    StartFrom(std::move(*urgent_));
    urgent_.reset();
  } else if (constrained && workspace_.random.Chance(kReinsertShare)) {
    KickReinsert(trial_, workspace_);
  } else {
    KickDoubleBridge(trial_, workspace_);
  }
}

std::vector<StopOrder> Refiner::BestOrders() const {
  std::vector<StopOrder> orders;
  for (const BestRoutes::Entry& entry : best_.entries()) {
    orders.push_back(instance_.ToStopOrder(entry.path));
  }
  return orders;
}

StopOrder Refine(const RouteProblem& problem, const ZoneRule& rule) {
  Refiner refiner(problem, TimeScale(problem), rule);
  while (!refiner.has_spent_default_effort()) refiner.RunSlice();
  return refiner.BestOrders().front();
}

}  // namespace zoneroute
