#include "core/training/learners/reinforce.h"

#include <vector>

#include "core/policy/networks/weights.h"
#include "core/policy/team/rollout.h"
#include "core/search/fleet/split.h"
#include "core/training/learners/optimizer.h"

namespace zoneroute {
namespace {

constexpr Optimizer::Options kOptimizer = {
    .peak_learning_rate = 6e-3, .warm_up_share = 0.02, .weight_decay = 0.01};
// They share one pass of the encoder, and one baseline.
constexpr int kSamplesPerProblem = 5;
// A reward for unlikely tours, which fades over training. Without it the policy settles too soon.
constexpr double kCuriosity = 0.004;

struct Outcome {
  Tensor rewards;          // [B, K] on the CPU, as shares of the prize on offer. Greedy first.
  Tensor log_likelihoods;  // [B, K]
};

}  // namespace

struct ReinforceLearner::Model {
  Model(const NetworkShape& shape, Device where)
      : network(shape), device(where), optimizer(network, device, kOptimizer) {}

  Outcome Play(std::span<const Problem> batch, int samples, Random& random) {
    std::vector<TeamFeatures> features;
    for (const Problem& problem : batch) {
      features.push_back(ComputeTeamFeatures(problem));
    }
    Rollout rollout(network, TeamBatch(features, device), samples, random);
    while (rollout.Advance()) {
    }
    const std::vector<StopOrder> tours = rollout.tours().Orders();
    std::vector<float> rewards;
    for (const Problem& problem : batch) {
      const Instance instance(problem);
      int64_t offered = 0;
      for (Node stop = 0; stop < instance.stop_count(); ++stop)
        offered += instance.site(stop).worth;
      for (int tour = 0; tour <= samples; ++tour) {
        const int64_t collected = SplitTour(instance, tours[rewards.size()]).value.worth;
        rewards.push_back(static_cast<float>(collected) / static_cast<float>(offered));
      }
    }
    return {torch::tensor(rewards).view({Size(batch), -1}),
            rollout.log_likelihoods().view({Size(batch), -1})};
  }

  AttentionModel network;
  Device device;
  Optimizer optimizer;
};

ReinforceLearner::ReinforceLearner(const NetworkShape& shape, uint64_t seed, Device device) {
  torch::manual_seed(seed);
  model_ = std::make_unique<Model>(shape, device);
}

ReinforceLearner::~ReinforceLearner() = default;

absl::Status ReinforceLearner::StartFrom(const StoredTensors& weights) {
  return LoadOnto(model_->device, weights, model_->network);
}

double ReinforceLearner::Learn(std::span<const Problem> batch, double progress, Random& random) {
  const auto [rewards, log_likelihoods] = model_->Play(batch, kSamplesPerProblem, random);
  const Tensor drawn = log_likelihoods.slice(1, 1).cpu();
  // Relative to the problem's own level, so that a short shift counts as much as a long one.
  const Tensor over_greedy =
      (rewards.slice(1, 1) - rewards.slice(1, 0, 1)) / (rewards.mean(1, true) + 0.05);
  // Most draws fall short of the greedy tour, and that common part would only add noise.
  const Tensor advantages = over_greedy - over_greedy.mean() -
                            kCuriosity * (1 - progress) * (drawn - drawn.mean(1, true)).detach();
  const Tensor loss = -(advantages * drawn).sum(1).mean();
  model_->optimizer.Step(loss, progress);
  return loss.item<double>();
}

double ReinforceLearner::Measure(std::span<const Problem> batch) {
  const torch::NoGradGuard no_gradients;
  Random unused(0);
  return model_->Play(batch, /*samples=*/0, unused).rewards.mean().item<double>();
}

StoredTensors ReinforceLearner::Weights() const { return StoreWeights(model_->network); }

Optimizer& ReinforceLearner::optimizer() const { return model_->optimizer; }

}  // namespace zoneroute
