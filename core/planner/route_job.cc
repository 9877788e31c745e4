#include "core/planner/route_job.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/planner/confidence.h"
#include "core/planner/direction.h"

namespace zoneroute {
namespace {

// Each search's best route, then each one's second best, and so on.
std::vector<StopOrder> ListCandidates(std::span<const Refiner* const> ranked) {
  std::vector<std::pair<int, StopOrder>> placed;
  for (const Refiner* refiner : ranked) {
    int place = 0;
    for (StopOrder& order : refiner->BestOrders()) placed.emplace_back(place++, std::move(order));
  }
  std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
  std::vector<StopOrder> candidates;
  candidates.reserve(placed.size());
  for (auto& [place, order] : placed) candidates.push_back(std::move(order));
  return candidates;
}

}  // namespace

std::optional<absl::StatusOr<RoutePlan>> RouteJob::Advance() {
  if (stage_ == Stage::kBegin) {
    ZR_RETURN_IF_ERROR(Precheck(problem_));
    Begin();
    return std::nullopt;
  }
  if (stage_ == Stage::kPropose) {
    Propose();
    return std::nullopt;
  }
  plan_.ended_by_clock = portfolio_.first() != nullptr && options_.deadline.Passed();
  if (!plan_.ended_by_clock && (ConsultPolicyAgain() || Search())) return std::nullopt;
  return Finish();
}

void RouteJob::Begin() {
  const StageTimer timer(plan_.policy_seconds);
  stage_ = Stage::kSearch;
  if (options_.objective == Objective::kDriverLike) {
    plan_.review = ReviewZones(problem_, options_.policy);
    problem_ = problem_.WithZoning(plan_.review.zoning);
    plan_.basis = ChooseZoneBasis(problem_, options_.policy, options_.deadline);
  }
  if (plan_.basis == ZoneBasis::kZonesIgnored) {
    portfolio_.Add(ZoneRule::Ignore());
    return;
  }
  if (UsesPolicy(plan_.basis)) {
    advisor_ = std::make_unique<ZoneAdvisor>(problem_, *options_.policy, 1 + options_.alternatives);
    stage_ = Stage::kPropose;
  } else {
    portfolio_.Add(ZoneRule::KeepWhole());
  }
  if (options_.compare_with_shortest || plan_.review.is_doubtful) portfolio_.AddYardstick();
}

void RouteJob::Propose() {
  const StageTimer timer(plan_.policy_seconds);
  plan_.policy_seconds += advisor_->query().batch_seconds;
  Follow(advisor_->Likeliest());
  stage_ = Stage::kSearch;
}

void RouteJob::Follow(std::vector<ZoneAdvisor::Proposal> proposals) {
  // A little more driving is worth it only for known drivers, and not where the least can be
  // proven.
  const bool imitates = plan_.basis == ZoneBasis::kPolicyWithHistory &&
                        Size(problem_.free_stops()) > Refiner::kMostStopsSolvedExactly;
  const ZoneRule::Legs legs = imitates ? ZoneRule::Legs::kBothWays : ZoneRule::Legs::kAsDriven;
  const std::optional<ThesisDesign>& thesis = options_.policy->manifest().thesis;
  const bool zone_by_zone = thesis && ZoneByZone::Suits(problem_);
  for (auto& [order, log_likelihood] : proposals) {
    ZoneRule rule = ZoneRule::Follow(std::move(order), legs);
    if (zone_by_zone) rule.second_stage = thesis->second_stage;
    portfolio_.Add(std::move(rule), log_likelihood);
  }
}

// These wait for the first local optimum, so that a short time limit goes to the route itself.
bool RouteJob::ConsultPolicyAgain() {
  const Refiner* first = portfolio_.first();
  if (!advisor_ || advisor_->has_samples() || first == nullptr) return false;
  if (!first->has_descended() && !first->has_spent_default_effort()) return false;
  if (!advisor_->HasTimeToDecode(options_.deadline)) return false;

  const Cost cost = first->best_cost();
  if (!weighed_windows_ && first->has_windows() && (cost.lateness > 0 || cost.zone_steps > 0)) {
    // Another likely order is a better start than this one with stops pulled out of their zones.
    const StageTimer timer(plan_.policy_seconds);
    weighed_windows_ = true;
    Follow(advisor_->LikeliestOnTime());
  } else {
    const StageTimer timer(plan_.scoring_seconds);
    advisor_->DrawSamples();
  }
  return true;
}

bool RouteJob::Search() {
  const StageTimer timer(plan_.search_seconds);
  return portfolio_.RunSlice(/*keep_going=*/options_.deadline.is_set());
}

absl::StatusOr<RouteReport> RouteJob::Report(StopOrder order) {
  RouteReport report{.order = std::move(order)};
  ZR_ASSIGN_OR_RETURN(report.schedule, EvaluateSchedule(problem_, report.order));
  if (plan_.basis != ZoneBasis::kZonesIgnored)
    report.zones = FreeZoneOrderOf(problem_, report.order);
  if (advisor_) {
    advisor_->Annotate(report, options_.deadline);
    report.confidence =
        ConfidenceIn(report, problem_, plan_.review, options_.policy->manifest().confidence);
  }
  return report;
}

// Routes with zone orders of their own come first, since they differ in ways that matter.
void RouteJob::AddAlternatives(const std::vector<StopOrder>& candidates) {
  for (const bool needs_own_zones : {true, false}) {
    for (const StopOrder& order : candidates) {
      if (Size(plan_.alternatives) == options_.alternatives) return;
      const ZoneOrder zones = advisor_ ? FreeZoneOrderOf(problem_, order) : ZoneOrder();
      const auto repeats = [&](const RouteReport& other) {
        return other.order == order || (needs_own_zones && advisor_ && other.zones == zones);
      };
      if (repeats(plan_.route) || std::ranges::any_of(plan_.alternatives, repeats)) continue;
      absl::StatusOr<RouteReport> report = Report(order);
      if (report.ok()) plan_.alternatives.push_back(*std::move(report));
    }
  }
}

// A shorter route counts only if it keeps the windows as well as the planned one.
std::optional<double> RouteJob::ShortestTravelSeconds(const Refiner& best, double own) const {
  if (plan_.basis == ZoneBasis::kZonesIgnored) return own;
  const Refiner* shortest = portfolio_.yardstick();
  if (shortest == nullptr || !shortest->has_descended()) return std::nullopt;
  const auto schedule = EvaluateSchedule(problem_, shortest->BestOrders().front());
  const bool on_time = shortest->best_cost().lateness <= best.best_cost().lateness;
  return schedule.ok() && on_time ? std::min(own, schedule->travel_seconds) : own;
}

bool RouteJob::SetCostlyZonesAside(const Refiner& best) {
  const auto schedule = EvaluateSchedule(problem_, best.BestOrders().front());
  if (!schedule.ok()) return false;
  const double own = schedule->travel_seconds;
  std::optional<ZoneReview> review =
      ReviewCost(own, ShortestTravelSeconds(best, own).value_or(own));
  if (!review) return false;
  plan_.review = *std::move(review);
  plan_.basis = ZoneBasis::kZonesIgnored;
  advisor_.reset();
  return true;
}

absl::StatusOr<RoutePlan> RouteJob::Finish() {
  const Clock::time_point start = Clock::now();
  std::vector<const Refiner*> ranked = portfolio_.Ranked();
  if (plan_.review.is_doubtful && SetCostlyZonesAside(*ranked.front()))
    ranked = {portfolio_.yardstick()};
  const std::vector<StopOrder> candidates = ListCandidates(ranked);
  // A depot's history knows which way round its drivers go.
  absl::StatusOr<RouteReport> report = Report(plan_.basis == ZoneBasis::kPolicyWithHistory
                                                  ? candidates.front()
                                                  : SoonerDirection(problem_, candidates.front()));
  if (absl::IsFailedPrecondition(report.status())) {
    return absl::FailedPreconditionError(
        absl::StrCat("found no route that avoids every missing road",
                     plan_.ended_by_clock ? " within the time limit" : "", "; in the best, ",
                     report.status().message()));
  }
  if (!report.ok()) return absl::InternalError(report.status().message());
  plan_.route = *std::move(report);
  AddAlternatives(candidates);

  const Refiner& best = *ranked.front();
  if (const auto unrefined = EvaluateSchedule(problem_, best.initial_order()); unrefined.ok()) {
    plan_.unrefined_travel_seconds = unrefined->travel_seconds;
  }
  if (options_.compare_with_shortest) {
    plan_.shortest_travel_seconds =
        ShortestTravelSeconds(best, plan_.route.schedule.travel_seconds);
  }
  plan_.scoring_seconds += SecondsSince(start);
  return std::move(plan_);
}

absl::StatusOr<RoutePlan> PlanRoute(const RouteProblem& problem, const PlanOptions& options) {
  return RunToEnd(RouteJob(problem, options));
}

}  // namespace zoneroute
