#include "core/planner/team_job.h"

#include <algorithm>
#include <exception>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/search/fleet/split.h"

namespace zoneroute {
namespace {

// The default effort: so much work for each stop, within bounds.
constexpr double kWorkPerStop = 55'000;
constexpr double kLeastWork = 500'000;
constexpr double kMostWork = 110'000'000;
constexpr int kEffortWhileRequiredMissing = 5;  // Giving up fails the request.

// An error must stay short enough for gRPC's trailers.
constexpr size_t kMostBytesOfNames = 700;

std::string ListNames(const std::vector<std::string>& names) {
  std::string list = names.front();
  for (int index = 1; index < Size(names); ++index) {
    if (list.size() > kMostBytesOfNames)
      return absl::StrCat(list, ", and ", Size(names) - index, " more");
    absl::StrAppend(&list, ", ", names[index]);
  }
  return list;
}

absl::Status CheckRequired(const Problem& problem, const std::vector<Servability>& servability) {
  std::vector<std::string> names;
  for (const StopIndex stop : problem.AllStops()) {
    const Obstacle obstacle = servability[stop].obstacle;
    if (!problem.stop(stop).required || obstacle == Obstacle::kNone) continue;
    names.push_back(NameOf(problem.stop(stop)) +
                    (obstacle == Obstacle::kUnreachable ? " is unreachable" : " fits in no shift"));
  }
  if (names.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError("no plan can serve every required stop: " +
                                       ListNames(names));
}

}  // namespace

absl::Status TeamJob::Precheck(const Problem& problem) {
  return CheckRequired(problem, AssessServability(problem));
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
  ZR_RETURN_IF_ERROR(CheckRequired(problem_, servability_));
  for (const Servability& verdict : servability_) plan_.obstacles.push_back(verdict.obstacle);
  best_.orders.resize(problem_.vehicle_count());
  if (std::ranges::count(plan_.obstacles, Obstacle::kNone) == 0) return Stage::kReport;
  instance_ = std::make_unique<Instance>(problem_);
  if (options_.search && options_.deadline.is_set()) {
    seconds_kept_for_search_ = std::max(0.0, options_.deadline.SecondsLeft() / 2);
  }
  return options_.policy != nullptr ? Stage::kDecode : Stage::kSearch;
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
  return options_.search ? Stage::kSearch : Stage::kReport;
}

void TeamJob::StartSearch(int effort) {
  search_ = std::make_unique<FleetSearch>(*instance_, servability_, best_.orders);
  budget_ = options_.deadline.is_set()
                ? options_.deadline.SecondsLeft()
                : effort * std::clamp(kWorkPerStop * problem_.stop_count(), kLeastWork, kMostWork);
}

TeamJob::Stage TeamJob::Search() {
  const StageTimer timer(plan_.search_seconds);
  if (!search_) StartSearch(/*effort=*/1);
  const bool timed = options_.deadline.is_set();
  const double left =
      timed ? options_.deadline.SecondsLeft() : budget_ - static_cast<double>(search_->work());
  if (left > 0) {
    search_->RunSlice(1 - left / budget_);
    return Stage::kSearch;
  }
  plan_.ended_by_clock = timed;
  best_ = search_->Finish();
  search_.reset();
  const bool misses_required =
      best_.value.required_count() < std::ranges::count(problem_.stops(), true, &Stop::required);
  if (timed || !misses_required || std::exchange(tried_harder_, true)) return Stage::kReport;
  StartSearch(kEffortWhileRequiredMissing);
  return Stage::kSearch;
}

absl::StatusOr<TeamPlan> TeamJob::Report() {
  const Clock::time_point start = Clock::now();
  absl::StatusOr<FleetSchedule> schedule = EvaluateFleet(problem_, best_.orders);
  if (!schedule.ok()) return absl::InternalError(schedule.status().message());
  std::vector<std::string> missing;
  for (const StopIndex stop : schedule->skipped) {
    if (problem_.stop(stop).required) missing.push_back(NameOf(problem_.stop(stop)));
  }
  if (!missing.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat("found no plan that serves every required stop",
                     plan_.ended_by_clock ? " within the time limit" : "", "; the best leaves out ",
                     ListNames(missing)));
  }
  plan_.schedule = *std::move(schedule);
  plan_.scoring_seconds = SecondsSince(start);
  return std::move(plan_);
}

}  // namespace zoneroute
