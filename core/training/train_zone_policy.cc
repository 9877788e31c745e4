#include "core/training/train_zone_policy.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/training/habits.h"
#include "core/training/holdout.h"
#include "core/training/imitation_run.h"
#include "core/training/rivals.h"

namespace zoneroute {
namespace {

constexpr int kRemaindersPerRoute = 3;
// A route's examples take half a megabyte. Older routes still count in the history.
constexpr int kMostRoutesForWeights = 6000;

absl::Status FitWeights(std::vector<ZonedRoute> routes, std::span<const ZonedRoute> held_back,
                        const ZoneIdScheme& scheme, TrainingRun& run, Checkpoint& checkpoint) {
  if (Size(routes) > kMostRoutesForWeights) {
    std::ranges::stable_sort(routes, std::greater(), &ZonedRoute::day);
    routes.resize(kMostRoutesForWeights);
    run.observer().OnNews(absl::StrCat("The weights learn from the latest ", routes.size()));
  }
  const ExamplesByRoute training = MakeExamplesLeavingDaysOut(routes, scheme, checkpoint.history);
  std::string digest;
  for (const std::vector<Example>& examples : training)
    digest = DigestWith(digest, examples.front());
  return FitByImitation({.draw = [&](int, Random&) -> const ExamplesByRoute& { return training; },
                         .validation = MakeExamples(held_back, scheme, checkpoint.history),
                         .name = digest},
                        run, checkpoint);
}

}  // namespace

absl::StatusOr<TrainedPolicy> TrainZonePolicy(const RouteArchive& archive, bool from_scratch,
                                              const TrainingOptions& options,
                                              TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const Rivals rivals, Rivals::Find(options.policy_folder));
  if (!from_scratch && rivals.generic().manifest.thesis) {
    return absl::FailedPreconditionError(
        "the policy named generic is a thesis policy, whose weights do not fit; add "
        "--from-scratch");
  }
  std::vector<ZonedRoute> training;
  Random random(options.seed);
  const auto add = [&](const DrivenRoute& route) {
    training.push_back(ReduceToZones(route));
    training.back().remainders = DrawRemainders(route, kRemaindersPerRoute, random);
  };
  ZR_ASSIGN_OR_RETURN(const std::vector<DrivenRoute> held_back_in_full,
                      ReadHoldingBack(archive, options.validation_days, observer, add));
  std::vector<ZonedRoute> held_back;
  std::ranges::transform(held_back_in_full, std::back_inserter(held_back), ReduceToZones);

  Checkpoint checkpoint;
  if (!from_scratch) {
    checkpoint.manifest.shape = rivals.generic().manifest.shape;
    checkpoint.weights = rivals.generic().weights;
  }
  const ZoneIdScheme scheme = LearnIdScheme(training);
  if (scheme.opaque())
    observer.OnNews("The order of the zone ids says nothing; they are names only");
  checkpoint.manifest.id_scheme = scheme;
  Remember(training, scheme, checkpoint);
  ZR_RETURN_IF_ERROR(FitWeights(std::move(training), held_back, scheme, run, checkpoint));
  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own,
                      MeasureAndCalibrate(held_back_in_full, checkpoint));
  Remember(held_back, scheme, checkpoint);
  ZR_RETURN_IF_ERROR(
      rivals.Judge(checkpoint.manifest, own, held_back_in_full, options.force, observer));
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
