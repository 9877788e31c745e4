#include "core/training/train_thesis_policy.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "core/base/deadline.h"
#include "core/base/status.h"
#include "core/thesis/time_rows.h"
#include "core/training/data/batching.h"
#include "core/training/data/latest_routes.h"
#include "core/training/runs/holdout.h"
#include "core/training/runs/promotion_gate.h"

namespace zoneroute {
namespace {

constexpr int kBatchesSortedTogether = 4;

// About what a route's example takes. Its cost holds the times between its zones, and under the
// score the whole route.
int64_t ExampleBytes(const DrivenRoute& route, const ZoneGraph& graph, Reward reward) {
  constexpr int64_t kOverhead = 1000;
  const int64_t nodes = graph.size();
  return kOverhead + nodes * (kTimeRowWidth + 2 * nodes) * int64_t{sizeof(float)} +
         (reward == Reward::kScore ? BytesOf(route) : 0);
}

// About what the gradients need of one choice among `nodes`: two passes of attention over them, and
// the state of each recurrent layer.
int64_t ChoiceBytes(const ThesisDesign& design, int nodes) {
  return int64_t{sizeof(float)} * design.width * (3 * nodes + 24 * design.layers);
}

// A batch has fewer routes than the settings say only if they would not fit in `most_bytes`.
std::vector<Batch> DrawBatches(const std::vector<Example>& examples, const ThesisSettings& settings,
                               int64_t most_bytes, Random& random) {
  Batch drawn;
  drawn.reserve(examples.size());
  for (const Example& example : examples) drawn.push_back(&example);
  ShuffleAndSortRuns(drawn, kBatchesSortedTogether * settings.batch_size, random);
  std::vector<Batch> batches;
  int choices = 0;
  int largest = 0;
  for (const Example* example : drawn) {
    const int nodes = example->features.size();
    choices += nodes;
    largest = std::max(largest, nodes);
    if (batches.empty() || Size(batches.back()) == settings.batch_size ||
        choices * ChoiceBytes(settings.design, largest) > most_bytes) {
      batches.emplace_back();
      choices = largest = nodes;
    }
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

absl::StatusOr<TrainedPolicy> TrainThesisPolicy(std::unique_ptr<RouteArchive> archive,
                                                const ThesisSettings& settings,
                                                const TrainingOptions& options,
                                                TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const PromotionGate gate, PromotionGate::Find(run));
  LatestRoutes<Example> latest(options.memory.route_bytes);
  const auto add = [&](DrivenRoute route, const RouteTrace& trace) {
    const auto [graph, order] = Demonstrate(route);
    const int64_t bytes = ExampleBytes(route, graph, settings.reward);
    latest.Offer(trace, bytes,
                 {.features = ComputeTimeRows(graph),
                  .order = order,
                  .cost = CostUnder(settings.reward, settings.design.second_stage, std::move(route),
                                    graph)});
  };
  ZR_ASSIGN_OR_RETURN(const HeldBack held_back, ReadHoldingBack(std::move(archive), run, add));
  if (latest.kept() < latest.offered()) {
    observer.OnNews(absl::StrCat("The weights learn from the latest ", latest.kept()));
  }
  const std::vector<Example> examples = std::move(latest).Take();
  std::string digest = absl::StrCat(NameOf(settings), " ", options.memory.example_bytes);
  for (const Example& example : examples) digest = DigestWith(digest, example);
  const auto draw_batches = [&](Random& random) {
    return DrawBatches(examples, settings, options.memory.example_bytes, random);
  };

  const Device device = run.ChooseDevice([&](Device tried) {
    ActorCriticLearner learner(settings, options.seed, tried);
    Random random(1);
    const Batch batch = draw_batches(random).front();
    return WarmSecondsOf([&] { learner.Learn(batch, random); });
  });
  ActorCriticLearner learner(settings, options.seed, device);
  const auto train_epoch = [&](int epoch, Random& random) {
    const std::vector<Batch> batches = draw_batches(random);
    return run.MeanOverBatches(
        {static_cast<double>(epoch)}, Size(batches),
        [&](int index, double /*progress*/) { return learner.Learn(batches[index], random); });
  };
  const auto report = [](double cost) {
    return TrainingRun::Figures{{"cost of sampled orders", cost}};
  };
  ZR_RETURN_IF_ERROR(run.Fit(learner, digest, train_epoch, report));
  ReturnFreedMemory();

  Checkpoint checkpoint;
  checkpoint.manifest.thesis = settings.design;
  checkpoint.weights = learner.Weights();
  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own,
                      MeasureAndCalibrate(held_back.measured, checkpoint));
  ZR_RETURN_IF_ERROR(gate.Judge(checkpoint.manifest, own, held_back));
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
