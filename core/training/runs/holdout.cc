#include "core/training/runs/holdout.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/planner/load_policy.h"
#include "core/planner/route_job.h"
#include "core/training/data/latest_routes.h"
#include "core/training/runs/calibration.h"

namespace zoneroute {
namespace {

using absl::StrCat;
using CountByDay = absl::btree_map<absl::CivilDay, int>;

// With fewer, no route has another day's history to learn from.
constexpr int kFewestTrainingDays = 2;

int Total(const CountByDay& counts) {
  int total = 0;
  for (const auto& [day, count] : counts) total += count;
  return total;
}

// Enough to tell two policies apart where the data allows, and no more than that takes.
int DaysToHoldBack(const CountByDay& counts) {
  const int total = Total(counts);
  int wanted = std::clamp(total / 10, std::min(20, total / 4), 500);
  int days = 0;
  for (auto day = counts.rbegin(); wanted > 0; ++day, ++days) wanted -= day->second;
  return std::max(1, std::min(days, Size(counts) - kFewestTrainingDays));
}

}  // namespace

absl::Status ReadLessons(std::unique_ptr<RouteArchive> archive, TrainingObserver& observer,
                         LessonVisitor visit) {
  ReturnFreedMemory();
  const int total = Total(archive->CountByDay());
  int read = 0;
  int skipped = 0;
  const auto offer = [&](DrivenRoute route) {
    observer.OnProgress("Reading", static_cast<double>(++read) / total);
    if (Teaches(route.problem)) {
      RouteTrace trace = TraceOf(route);
      visit(std::move(route), std::move(trace));
    } else {
      ++skipped;
    }
  };
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> notices, archive->ForEachDrivenRoute(offer));
  archive.reset();
  ReturnFreedMemory();
  for (const std::string& notice : notices) observer.OnNews(notice);
  if (skipped > 0) {
    observer.OnNews(StrCat("Skipped ", skipped, " of ", total,
                           " routes for having under 2 or over ", kMaxPolicyZones, " zones"));
  }
  return absl::OkStatus();
}

absl::StatusOr<HeldBack> ReadHoldingBack(std::unique_ptr<RouteArchive> archive,
                                         const TrainingRun& run, LessonVisitor visit) {
  const CountByDay counts = archive->CountByDay();
  const int held_days = run.options().validation_days.value_or(DaysToHoldBack(counts));
  if (Size(counts) < kFewestTrainingDays + held_days) {
    return absl::InvalidArgumentError(StrCat("the routes cover ", counts.size(),
                                             " days, but training needs ", kFewestTrainingDays,
                                             " and validation ", held_days, " more"));
  }
  const absl::CivilDay first_held_day = std::prev(counts.end(), held_days)->first;
  std::vector<RouteTrace> held_back;
  LatestRoutes<DrivenRoute> measured(run.options().memory.held_back_bytes);
  int training = 0;
  const auto sort_out = [&](DrivenRoute route, RouteTrace trace) {
    if (route.day >= first_held_day) {
      const int64_t bytes = BytesOf(route);
      measured.Offer(trace, bytes, std::move(route));
      held_back.push_back(std::move(trace));
    } else {
      ++training;
      visit(std::move(route), std::move(trace));
    }
  };
  ZR_RETURN_IF_ERROR(ReadLessons(std::move(archive), run.observer(), sort_out));
  const std::string summary = StrCat(training, " routes to train on, ", held_back.size(),
                                     " held back from ", absl::FormatCivilTime(first_held_day));
  if (training == 0 || held_back.empty()) {
    return absl::InvalidArgumentError(StrCat("too few routes: ", summary));
  }
  run.observer().OnNews(summary);
  if (measured.kept() < measured.offered()) {
    run.observer().OnNews(
        StrCat("The policy is measured on the ", measured.kept(), " of those that fit in memory"));
  }
  return HeldBack{std::move(measured).Take(), std::move(held_back)};
}

absl::StatusOr<ImitationMetrics> MeasureAndCalibrate(std::span<const DrivenRoute> routes,
                                                     Checkpoint& checkpoint) {
  ZR_ASSIGN_OR_RETURN(const ZonePolicy policy, LoadZonePolicy(checkpoint, Device::kCpu));
  ImitationMetrics metrics;
  std::vector<Outcome> outcomes;
  for (const DrivenRoute& route : routes) {
    ZR_ASSIGN_OR_RETURN(const RoutePlan plan, PlanRoute(route.problem, {.policy = &policy}));
    const double score = metrics.Add(route, plan.route.order);
    if (plan.route.expected_score) outcomes.push_back({*plan.route.expected_score, score});
  }
  Manifest& manifest = checkpoint.manifest;
  manifest.confidence = FitConfidence(outcomes);
  manifest.scores["routes"] = metrics.route_count();
  manifest.scores["similarity_score"] = metrics.mean_score();
  manifest.scores["first_zone_accuracy"] = metrics.first_zone_accuracy();
  if (std::isfinite(metrics.travel_ratio()))
    manifest.scores["travel_ratio"] = metrics.travel_ratio();
  return metrics;
}

}  // namespace zoneroute
