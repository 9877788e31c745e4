#include "core/planner/route_job.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/model/reachability.h"

namespace zoneroute {
namespace {

// The policy runs whatever the clock says if it takes no longer than this, as on a usual route.
constexpr double kAlwaysAffordableSeconds = 0.01;

// Adds the time that it lives to a total.
class StageTimer {
 public:
  explicit StageTimer(double& total) : total_(total) {}
  ~StageTimer() { total_ += SecondsSince(start_); }

 private:
  double& total_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

std::optional<absl::StatusOr<RoutePlan>> RouteJob::Advance() {
  if (attempts_.empty()) {
    ZR_RETURN_IF_ERROR(CheckReachability(problem_));
    ProposeZoneOrders();
  } else if (attempts_.front().refiner && options_.deadline.Passed()) {
    plan_.ended_by_clock = true;
    return Finish();
  } else if (NeedsOrdersThatSuitWindows()) {
    const StageTimer timer(plan_.policy_seconds);
    weighed_windows_ = true;
    AddAttempts(advisor_->LikeliestOnTime(1 + options_.alternatives));
  } else if (Attempt* attempt = NextAttempt()) {
    Search(*attempt);
  } else {
    return Finish();
  }
  return std::nullopt;
}

void RouteJob::ProposeZoneOrders() {
  const StageTimer timer(plan_.policy_seconds);
  if (options_.objective == Objective::kDriverLike) {
    plan_.basis = ChooseZoneBasis(problem_, options_.policy);
  }
  if (UsesPolicy(plan_.basis) && !CanAffordPolicy()) plan_.basis = ZoneBasis::kNoTimeForPolicy;

  if (UsesPolicy(plan_.basis)) {
    advisor_.emplace(problem_, *options_.policy);
    AddAttempts(advisor_->Likeliest(1 + options_.alternatives));
    if (options_.deadline.is_set() && CanAffordPolicy()) advisor_->PrepareConfidence();
  } else {
    const bool zoned = plan_.basis != ZoneBasis::kZonesIgnored;
    attempts_.push_back({zoned ? ZoneRule::KeepWhole() : ZoneRule::Ignore()});
  }
  if (options_.compare_with_shortest && plan_.basis != ZoneBasis::kZonesIgnored) {
    shortest_ = Attempt{ZoneRule::Ignore()};
  }
}

// A pass of the policy may take half of the time that is left.
bool RouteJob::CanAffordPolicy() const {
  const double seconds = ZoneAdvisor::EstimatedSeconds(CountFreeZones(problem_));
  return seconds <= kAlwaysAffordableSeconds || !options_.deadline.PassesWithin(2 * seconds);
}

void RouteJob::AddAttempts(std::vector<DecodedOrder> proposals) {
  for (DecodedOrder& proposal : proposals) {
    ZoneOrder order = advisor_->ZonesOf(proposal);
    const auto follows_it = [&](const Attempt& other) { return other.rule.order == order; };
    if (std::ranges::none_of(attempts_, follows_it)) {
      attempts_.push_back({ZoneRule::Follow(std::move(order)), std::move(proposal)});
    }
  }
}

// Where windows clash with the likeliest order, another likely order is a better start than that
// one with stops pulled out of their zones.
bool RouteJob::NeedsOrdersThatSuitWindows() const {
  const Refiner* first = attempts_.front().refiner.get();
  if (!advisor_ || weighed_windows_ || first == nullptr || !first->has_descended()) return false;
  const Cost cost = first->best_cost();
  return first->has_windows() && (cost.lateness > 0 || cost.zone_steps > 0) && CanAffordPolicy();
}

// Attempts take turns until each has had its default effort. Time beyond that goes to the best.
RouteJob::Attempt* RouteJob::NextAttempt() {
  std::vector<Attempt*> waiting;
  const auto consider = [&](Attempt& attempt) {
    if (!attempt.refiner || !attempt.refiner->has_spent_default_effort())
      waiting.push_back(&attempt);
  };
  std::ranges::for_each(attempts_, consider);
  if (shortest_) consider(*shortest_);
  if (waiting.empty() && options_.deadline.is_set() && !attempts_.front().refiner->is_exact()) {
    waiting.push_back(RankAttempts().front());
    if (shortest_) waiting.push_back(&*shortest_);
  }
  return waiting.empty() ? nullptr : waiting[turn_++ % waiting.size()];
}

void RouteJob::Search(Attempt& attempt) {
  const StageTimer timer(plan_.search_seconds);
  if (!scale_) scale_.emplace(problem_);
  if (!attempt.refiner) {
    attempt.refiner =
        std::make_unique<Refiner>(problem_, *scale_, attempt.rule, 1 + options_.alternatives);
  }
  attempt.refiner->RunSlice();
}

// Those that have begun, by their faults and then by the policy's liking.
std::vector<RouteJob::Attempt*> RouteJob::RankAttempts() {
  std::vector<Attempt*> ranked;
  for (Attempt& attempt : attempts_) {
    if (attempt.refiner) ranked.push_back(&attempt);
  }
  std::ranges::stable_sort(ranked, {}, [](const Attempt* attempt) {
    return std::tuple(attempt->refiner->best_cost().Faults(),
                      attempt->proposal ? -attempt->proposal->log_likelihood : 0);
  });
  return ranked;
}

absl::StatusOr<RouteReport> RouteJob::Report(const Attempt& attempt, StopOrder order) {
  RouteReport report{.order = std::move(order)};
  ZR_ASSIGN_OR_RETURN(report.schedule, EvaluateSchedule(problem_, report.order));
  if (advisor_ && attempt.proposal) {
    advisor_->Describe(*attempt.proposal, report);
    if (!options_.deadline.is_set()) advisor_->PrepareConfidence();
    advisor_->AddConfidence(report);
  } else if (plan_.basis != ZoneBasis::kZonesIgnored) {
    for (const int zone : FreeZoneOrderOf(problem_, report.order)) report.zones.push_back({zone});
  }
  return report;
}

// Other zone orders come first, since they differ in ways that matter; then the runners-up.
void RouteJob::AddAlternatives(std::span<Attempt* const> ranked) {
  for (int place = 0; place <= options_.alternatives; ++place) {
    for (const Attempt* attempt : ranked) {
      if (Size(plan_.alternatives) == options_.alternatives) return;
      std::vector<StopOrder> orders = attempt->refiner->BestOrders();
      if (place >= Size(orders)) continue;
      const auto same = [&](const RouteReport& other) { return other.order == orders[place]; };
      if (same(plan_.route) || std::ranges::any_of(plan_.alternatives, same)) continue;
      absl::StatusOr<RouteReport> report = Report(*attempt, std::move(orders[place]));
      if (report.ok()) plan_.alternatives.push_back(*std::move(report));
    }
  }
}

absl::StatusOr<RoutePlan> RouteJob::Finish() {
  const Clock::time_point start = Clock::now();
  const std::vector<Attempt*> ranked = RankAttempts();
  const Refiner& best = *ranked.front()->refiner;
  absl::StatusOr<RouteReport> report = Report(*ranked.front(), best.BestOrders().front());
  if (absl::IsFailedPrecondition(report.status())) {
    return absl::FailedPreconditionError(absl::StrCat(
        "found no route that avoids every missing road; in the best, ", report.status().message()));
  }
  if (!report.ok()) return absl::InternalError(report.status().message());
  plan_.route = *std::move(report);
  AddAlternatives(ranked);

  if (const auto unrefined = EvaluateSchedule(problem_, best.initial_order()); unrefined.ok()) {
    plan_.unrefined_travel_seconds = unrefined->travel_seconds;
  }
  if (options_.compare_with_shortest) plan_.shortest_travel_seconds = ShortestTravelSeconds(best);
  plan_.scoring_seconds = SecondsSince(start);
  return std::move(plan_);
}

// A shorter route counts only if it keeps the windows as well as the planned one.
std::optional<double> RouteJob::ShortestTravelSeconds(const Refiner& best) const {
  const double own = plan_.route.schedule.travel_seconds;
  if (!shortest_) return own;
  if (!shortest_->refiner) return std::nullopt;
  const auto schedule = EvaluateSchedule(problem_, shortest_->refiner->BestOrders().front());
  const bool on_time = shortest_->refiner->best_cost().lateness <= best.best_cost().lateness;
  return schedule.ok() && on_time ? std::min(own, schedule->travel_seconds) : own;
}

absl::StatusOr<RoutePlan> PlanRoute(const RouteProblem& problem, const PlanOptions& options) {
  RouteJob job(problem, options);
  while (true) {
    if (auto result = job.Advance()) return *std::move(result);
  }
}

}  // namespace zoneroute
