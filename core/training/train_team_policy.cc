#include "core/training/train_team_policy.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "core/base/deadline.h"
#include "core/base/status.h"
#include "core/policy/team/team_features.h"
#include "core/synthetic/team_generator.h"
#include "core/training/learners/reinforce.h"

namespace zoneroute {
namespace {

constexpr NetworkShape kShape = {.node_width = 32, .pair_width = 32, .layers = 2, .heads = 4};
constexpr int kProblemsPerBatch = 12;
constexpr int kValidationBatches = 40;

using Batch = std::vector<Problem>;

Batch DrawBatch(Random& random) {
  // Small problems are cheaper, and teach nearly as much.
  const int stops = std::min(random.Between(20, 100), random.Between(20, 100));
  const int vehicles = random.Between(1, std::min(6, 2 + stops / 15));
  Batch batch;
  while (Size(batch) < kProblemsPerBatch) {
    batch.push_back(Problem::Create(GenerateTeam(stops, vehicles, random)).value());
  }
  return batch;
}

double TimeBatch(Device device) {
  ReinforceLearner learner(kShape, /*seed=*/1, device);
  Random random(1);
  const Batch batch = DrawBatch(random);
  return WarmSecondsOf([&] { learner.Learn(batch, /*progress=*/0, random); });
}

double PrizeShare(ReinforceLearner& learner) {
  Random random(kValidationSeed);
  double sum = 0;
  for (int batch = 0; batch < kValidationBatches; ++batch)
    sum += learner.Measure(DrawBatch(random));
  return sum / kValidationBatches;
}

// On the CPU, so that the same weights always do equally well.
absl::StatusOr<double> PrizeShareOf(const Checkpoint& checkpoint) {
  ReinforceLearner learner(checkpoint.manifest.shape, /*seed=*/1, Device::kCpu);
  ZR_RETURN_IF_ERROR(learner.StartFrom(checkpoint.weights));
  return PrizeShare(learner);
}

// A server prefers the user's latest team policy, so the new one would replace the served version
// in its folder, and the user's others beside it.
absl::Status Judge(double own_share, const TrainingRun& run) {
  const TrainingOptions& options = run.options();
  ZR_ASSIGN_OR_RETURN(std::vector<InstalledVersion> replaced,
                      FindOtherPolicies(options.policy_folder, PolicyKind::kTeam, options.memory));
  if (const std::optional<InstalledVersion>& served = run.served()) {
    replaced.insert(replaced.begin(), *served);
  }
  absl::Status verdict;
  for (const InstalledVersion& version : replaced) {
    ZR_ASSIGN_OR_RETURN(const Checkpoint checkpoint, version.Read());
    ZR_ASSIGN_OR_RETURN(const double share, PrizeShareOf(checkpoint));
    run.observer().OnNews(absl::StrFormat("On the same problems, %s collects %.4f of the prize",
                                          Printable(version.Name()), share));
    if (own_share >= share) continue;
    verdict.Update(absl::FailedPreconditionError(
        absl::StrFormat("it collects %.5f of the prize, which is worse than the %.5f of %s",
                        own_share, share, version.Name())));
  }
  return run.Enforce(verdict);
}

}  // namespace

absl::StatusOr<TrainedPolicy> TrainTeamPolicy(int batches_per_epoch, const TrainingOptions& options,
                                              TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kTeam, options, observer));
  ReinforceLearner learner(kShape, options.seed, run.ChooseDevice(TimeBatch));
  const auto train_epoch = [&](int epoch, Random& random) {
    return run.MeanOverBatches({static_cast<double>(epoch)}, batches_per_epoch,
                               [&](int /*index*/, double progress) {
                                 return learner.Learn(DrawBatch(random), progress, random);
                               });
  };
  const auto report = [&](double /*loss*/) {
    return TrainingRun::Figures{
        {"share of the prize that greedy tours collect", PrizeShare(learner)}};
  };
  ZR_RETURN_IF_ERROR(
      run.Fit(learner, absl::StrCat(kTeamFeatureSet, " ", batches_per_epoch), train_epoch, report));

  Checkpoint checkpoint;
  checkpoint.manifest.kind = PolicyKind::kTeam;
  checkpoint.manifest.shape = kShape;
  checkpoint.weights = learner.Weights();
  ZR_ASSIGN_OR_RETURN(const double share, PrizeShareOf(checkpoint));
  checkpoint.manifest.scores = {{"problems", kValidationBatches * kProblemsPerBatch},
                                {"prize_share", share}};
  ZR_RETURN_IF_ERROR(Judge(share, run));
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
