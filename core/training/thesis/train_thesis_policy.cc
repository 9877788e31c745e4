#include "core/training/thesis/train_thesis_policy.h"

#include <utility>

#include "absl/strings/str_format.h"

#include "core/base/status_macros.h"
#include "core/base/timing.h"
#include "core/policy/thesis/time_rows.h"
#include "core/training/batching.h"
#include "core/training/holdout.h"
#include "core/training/rivals.h"

namespace zoneroute {
namespace {

constexpr int kBatchesSortedTogether = 4;

std::vector<Batch> DrawBatches(const std::vector<Example>& examples, int batch_size,
                               Random& random) {
  Batch drawn;
  drawn.reserve(examples.size());
  for (const Example& example : examples) drawn.push_back(&example);
  ShuffleAndSortRuns(drawn, kBatchesSortedTogether * batch_size, random);
  std::vector<Batch> batches;
  for (const Example* example : drawn) {
    if (batches.empty() || Size(batches.back()) == batch_size) batches.emplace_back();
    batches.back().push_back(example);
  }
  random.Shuffle(batches);
  return batches;
}

// The second stage is here only where the reward depends on it.
std::string NameOf(const ThesisSettings& settings) {
  const auto& [design, reward, dropout, batch_size, learning_rate] = settings;
  return absl::StrFormat("%d %d %d %d %d %g %d %g", design.width, design.layers, design.cell,
                         reward, reward == Reward::kScore ? design.second_stage : SecondStage(),
                         dropout, batch_size, learning_rate);
}

}  // namespace

absl::StatusOr<TrainedPolicy> TrainThesisPolicy(const RouteArchive& archive,
                                                const ThesisSettings& settings,
                                                const TrainingOptions& options,
                                                TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const Rivals rivals, Rivals::Find(options.policy_folder));
  std::vector<Example> examples;
  std::string digest = NameOf(settings);
  const auto add = [&](DrivenRoute route) {
    const auto [graph, order] = Demonstrate(route);
    examples.push_back({.features = ComputeTimeRows(graph),
                        .order = order,
                        .cost = CostUnder(settings.reward, settings.design.second_stage,
                                          std::move(route), graph)});
    digest = DigestWith(digest, examples.back());
  };
  ZR_ASSIGN_OR_RETURN(const std::vector<DrivenRoute> held_back,
                      ReadHoldingBack(archive, options.validation_days, observer, add));

  const Device device = run.ChooseDevice([&](Device tried) {
    ActorCriticLearner learner(settings, options.seed, tried);
    Random random(1);
    const Batch batch = DrawBatches(examples, settings.batch_size, random).front();
    return WarmSecondsOf([&] { learner.Learn(batch, random); });
  });
  ActorCriticLearner learner(settings, options.seed, device);
  const auto train_epoch = [&](int epoch, Random& random) {
    const std::vector<Batch> batches = DrawBatches(examples, settings.batch_size, random);
    return run.MeanOverBatches(epoch, Size(batches), [&](int index, double /*progress*/) {
      return learner.Learn(batches[index], random);
    });
  };
  const auto report = [](double cost) {
    return TrainingRun::Figures{{"cost of sampled orders", cost}};
  };
  ZR_RETURN_IF_ERROR(run.Fit(learner, digest, train_epoch, report));

  Checkpoint checkpoint;
  checkpoint.manifest.thesis = settings.design;
  checkpoint.weights = learner.Weights();
  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own, MeasureAndCalibrate(held_back, checkpoint));
  ZR_RETURN_IF_ERROR(rivals.Judge(checkpoint.manifest, own, held_back, options.force, observer));
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
