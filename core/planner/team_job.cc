#include "core/planner/team_job.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "core/base/status.h"
#include "core/planner/required_stops.h"
#include "core/search/fleet/split.h"

namespace zoneroute {
namespace {

// The default effort: so much work for each stop, and at least so much in all.
constexpr double kWorkPerStop = 130'000;
constexpr double kLeastWork = 2'000'000;
// Beyond that, it may spend as much again on sparing a vehicle, or this on serving every stop: so
// much for each pair of stops, within a bound.
constexpr double kSeekingWorkPerPair = 30'000;
constexpr double kMostSeekingWork = 50'000'000;
// Giving up on the required stops fails the request. So they get a few times that, and the effort.
constexpr double kSeekingFactorIfRequired = 3;

}  // namespace

absl::Status TeamJob::Precheck(const Problem& problem) {
  return CheckRequiredCanBeServed(problem, AssessServability(problem));
}

std::optional<absl::StatusOr<TeamPlan>> TeamJob::Step() {
  switch (stage_) {
    case Stage::kPrepare: {
      ZR_ASSIGN_OR_RETURN(stage_, Prepare());
      break;
    }
    case Stage::kDecode:
      stage_ = DecodeOrFallBack();
      break;
    case Stage::kSplit:
      stage_ = SplitNextTour();
      break;
    case Stage::kStartSearch:
      stage_ = StartSearch();
      break;
    case Stage::kSearch:
      stage_ = Search();
      break;
    case Stage::kReport:
      return Report();
  }
  return std::nullopt;
}

bool TeamJob::PolicyIsOutOfTime() {
  plan_.ended_by_clock = options_.deadline.PassesWithin(seconds_kept_for_search_);
  return plan_.ended_by_clock;
}

absl::StatusOr<TeamJob::Stage> TeamJob::Prepare() {
  const StageTimer timer(options_.search ? plan_.search_seconds : plan_.policy_seconds);
  servability_ = AssessServability(problem_);
  ZR_RETURN_IF_ERROR(CheckRequiredCanBeServed(problem_, servability_));
  for (const Servability& verdict : servability_) plan_.obstacles.push_back(verdict.obstacle);
  best_.orders.resize(problem_.vehicle_count());
  if (std::ranges::count(plan_.obstacles, Obstacle::kNone) == 0) return Stage::kReport;
  instance_ = std::make_unique<Instance>(problem_);
  if (options_.search && options_.deadline.is_set()) {
    seconds_kept_for_search_ = std::max(0.0, options_.deadline.SecondsLeft() / 2);
  }
  return options_.policy != nullptr ? Stage::kDecode : Stage::kStartSearch;
}

TeamJob::Stage TeamJob::DecodeOrFallBack() {
  try {
    return Decode();
  } catch (const std::exception& error) {
    if (!std::exchange(options_.on_device, false)) throw;
    options_.on_device_failure(error.what());
    decoder_.reset();
    return Stage::kDecode;
  }
}

TeamJob::Stage TeamJob::Decode() {
  const StageTimer timer(plan_.policy_seconds);
  if (!decoder_) decoder_ = options_.policy->Encode(problem_, options_.samples, options_.on_device);
  if (decoder_->Advance() && !PolicyIsOutOfTime()) return Stage::kDecode;
  tours_ = decoder_->Tours();
  decoder_.reset();
  std::ranges::reverse(tours_);  // So that the greedy one is split first.
  return Stage::kSplit;
}

TeamJob::Stage TeamJob::SplitNextTour() {
  const StageTimer timer(plan_.policy_seconds);
  FleetSolution split = SplitTour(*instance_, tours_.back());
  tours_.pop_back();
  if (split.value > best_.value) best_ = std::move(split);
  if (!tours_.empty() && !PolicyIsOutOfTime()) return Stage::kSplit;
  return options_.search ? Stage::kStartSearch : Stage::kReport;
}

double TeamJob::WorkLeft() const {
  return budget_ + work_on_seeking_ - static_cast<double>(search_->work());
}

double TeamJob::MostWorkOnSeeking() const {
  const FleetSearch::Seeking seeking = search_->seeking();
  if (seeking == FleetSearch::Seeking::kNothing) return 0;
  if (seeking == FleetSearch::Seeking::kFewerVehicles) return budget_;
  const double stops = problem_.stop_count();
  const double usual = std::min(kSeekingWorkPerPair * stops * stops, kMostSeekingWork);
  return seeking == FleetSearch::Seeking::kAll ? usual
                                               : kSeekingFactorIfRequired * (usual + budget_);
}

TeamJob::Stage TeamJob::StartSearch() {
  const StageTimer timer(plan_.search_seconds);
  search_ = std::make_unique<FleetSearch>(*instance_, servability_, best_.orders);
  budget_ = options_.deadline.is_set() ? options_.deadline.SecondsLeft()
                                       : std::max(kWorkPerStop * problem_.stop_count(), kLeastWork);
  return Stage::kSearch;
}

TeamJob::Stage TeamJob::Search() {
  const StageTimer timer(plan_.search_seconds);
  const bool timed = options_.deadline.is_set();
  const double left = timed ? options_.deadline.SecondsLeft() : WorkLeft();
  if (left <= 0) {
    plan_.ended_by_clock = timed;
    best_ = search_->Finish();
    search_.reset();
    return Stage::kReport;
  }
  const bool is_extra = work_on_seeking_ < MostWorkOnSeeking();
  const int64_t before = search_->work();
  search_->RunSlice(1 - left / budget_);
  if (is_extra) work_on_seeking_ += static_cast<double>(search_->work() - before);
  return Stage::kSearch;
}

absl::StatusOr<TeamPlan> TeamJob::Report() {
  const Clock::time_point start = Clock::now();
  absl::StatusOr<FleetSchedule> schedule = EvaluateFleet(problem_, best_.orders);
  if (!schedule.ok()) return absl::InternalError(schedule.status().message());
  ZR_RETURN_IF_ERROR(CheckRequiredAreServed(problem_, *schedule, plan_.ended_by_clock));
  plan_.schedule = *std::move(schedule);
  plan_.scoring_seconds = SecondsSince(start);
  return std::move(plan_);
}

}  // namespace zoneroute
