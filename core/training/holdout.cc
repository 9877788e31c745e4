#include "core/training/holdout.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/planner/route_job.h"
#include "core/training/calibration.h"
#include "core/training/zoned_route.h"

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

// Enough to tell two policies apart where the data allows, and not so many that they fill memory.
int DaysToHoldBack(const CountByDay& counts) {
  const int total = Total(counts);
  int wanted = std::clamp(total / 10, std::min(20, total / 4), 500);
  int days = 0;
  for (auto day = counts.rbegin(); wanted > 0; ++day, ++days) wanted -= day->second;
  return std::max(1, std::min(days, Size(counts) - kFewestTrainingDays));
}

}  // namespace

absl::Status ReadLessons(const RouteArchive& archive, TrainingObserver& observer,
                         RouteArchive::Visitor visit) {
  const int total = Total(archive.CountByDay());
  int read = 0;
  int skipped = 0;
  const auto offer = [&](DrivenRoute route) {
    observer.OnProgress("Reading", static_cast<double>(++read) / total);
    if (Teaches(route.problem)) {
      visit(std::move(route));
    } else {
      ++skipped;
    }
  };
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> notices, archive.ForEachDrivenRoute(offer));
  for (const std::string& notice : notices) observer.OnNews(notice);
  if (skipped > 0) {
    observer.OnNews(StrCat("Skipped ", skipped, " of ", total,
                           " routes for having under 2 or over ", kMaxPolicyZones, " zones"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<DrivenRoute>> ReadHoldingBack(const RouteArchive& archive,
                                                         std::optional<int> days,
                                                         TrainingObserver& observer,
                                                         RouteArchive::Visitor visit) {
  const CountByDay counts = archive.CountByDay();
  const int held_days = days.value_or(DaysToHoldBack(counts));
  if (Size(counts) < kFewestTrainingDays + held_days) {
    return absl::InvalidArgumentError(StrCat("the routes cover ", counts.size(),
                                             " days, but training needs ", kFewestTrainingDays,
                                             " and validation ", held_days, " more"));
  }
  const absl::CivilDay first_held_day = std::prev(counts.end(), held_days)->first;
  std::vector<DrivenRoute> held_back;
  int training = 0;
  ZR_RETURN_IF_ERROR(ReadLessons(archive, observer, [&](DrivenRoute route) {
    if (route.day >= first_held_day) {
      held_back.push_back(std::move(route));
    } else {
      ++training;
      visit(std::move(route));
    }
  }));
  const std::string summary = StrCat(training, " routes to train on, ", held_back.size(),
                                     " held back from ", absl::FormatCivilTime(first_held_day));
  if (training == 0 || held_back.empty()) {
    return absl::InvalidArgumentError(StrCat("too few routes: ", summary));
  }
  observer.OnNews(summary);
  return held_back;
}

absl::StatusOr<ImitationMetrics> MeasureAndCalibrate(std::span<const DrivenRoute> routes,
                                                     Checkpoint& checkpoint) {
  ZR_ASSIGN_OR_RETURN(const Policy policy, Policy::Create(checkpoint, Device::kCpu));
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
