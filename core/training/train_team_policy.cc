#include "core/training/train_team_policy.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/base/timing.h"
#include "core/policy/team/team_features.h"
#include "core/training/reinforce.h"
#include "core/training/team_generator.h"

namespace zoneroute {
namespace {

constexpr NetworkShape kShape = {.node_width = 32, .pair_width = 32, .layers = 2, .heads = 4};
constexpr int kProblemsPerBatch = 12;
constexpr int kValidationBatches = 40;

using Batch = std::vector<TeamProblem>;

Batch DrawBatch(Random& random) {
  // Small problems are cheaper, and teach nearly as much.
  const int stops = std::min(random.Between(20, 100), random.Between(20, 100));
  const int vehicles = random.Between(1, std::min(6, 2 + stops / 15));
  Batch batch;
  while (Size(batch) < kProblemsPerBatch) {
    batch.push_back(TeamProblem::Create(GenerateTeam(stops, vehicles, random)).value());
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

}  // namespace

absl::StatusOr<TrainedPolicy> TrainTeamPolicy(int batches_per_epoch, const TrainingOptions& options,
                                              TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kTeam, options, observer));
  ReinforceLearner learner(kShape, options.seed, run.ChooseDevice(TimeBatch));
  const auto train_epoch = [&](int epoch, Random& random) {
    return run.MeanOverBatches(epoch, batches_per_epoch, [&](int /*index*/, double progress) {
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
  checkpoint.manifest.scores = {{"problems", kValidationBatches * kProblemsPerBatch},
                                {"prize_share", PrizeShare(learner)}};
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
