#include "core/training/learners/imitation.h"

#include "core/policy/networks/pointer_network.h"
#include "core/policy/networks/weights.h"
#include "core/training/learners/optimizer.h"
#include "core/training/learners/trials.h"

namespace zoneroute {
namespace {

constexpr Optimizer::Options kOptimizer = {
    .peak_learning_rate = 3e-3, .warm_up_share = 0.15, .weight_decay = 0.4};
constexpr float kFirstChoiceWeight = 2;  // It sets the direction of the whole route.
constexpr double kUsualBatchWeight = 256;

// Now and then hides a source of knowledge, as an unknown depot, ids without structure or a request
// without positions will.
void HideSomeKnowledge(const FeatureBatch& features, Random& random) {
  for (int index = 0; index < features.nodes.size(0); ++index) {
    const auto hide = [&](FeatureBlock FeatureLayout::* source) {
      const FeatureBlock of_nodes = kNodeLayout.*source;
      const FeatureBlock of_pairs = kPairLayout.*source;
      features.nodes[index].narrow(1, of_nodes.first, of_nodes.width).zero_();
      features.pairs[index].narrow(2, of_pairs.first, of_pairs.width).zero_();
    };
    const double draw = random.Unit();
    if (draw < 0.02) hide(&FeatureLayout::ids);
    if (draw < 0.10) hide(&FeatureLayout::id_history);
    if (draw < 0.14) hide(&FeatureLayout::place_history);
  }
}

struct Targets {
  Tensor orders;   // [B, K], padded with 0.
  Tensor weights;  // [B, K], 0 for padding.
};

Targets TargetsOf(const Batch& batch, int64_t steps) {
  const Targets targets = {torch::zeros({Size(batch), steps}, torch::kLong),
                           torch::zeros({Size(batch), steps})};
  auto orders = targets.orders.accessor<int64_t, 2>();
  auto weights = targets.weights.accessor<float, 2>();
  for (int index = 0; index < Size(batch); ++index) {
    for (int step = 0; step < Size(batch[index]->order); ++step) {
      orders[index][step] = batch[index]->order[step];
      weights[index][step] = batch[index]->weight * (step == 0 ? kFirstChoiceWeight : 1);
    }
  }
  return targets;
}

}  // namespace

struct ImitationLearner::Model {
  Model(const NetworkShape& shape, Device where)
      : network(shape), device(where), optimizer(network, device, kOptimizer) {}

  // The negative log-probability of each of the drivers' choices, [B, K] on the CPU.
  Tensor Surprise(const FeatureBatch& features, const Tensor& host_orders) {
    const Tensor orders = host_orders.to(ToTorch(device));
    const Encoding encoding = network.Encode(features);
    const Tensor next = network.NextLogProbabilities(encoding, network.Replay(encoding, orders));
    return -next.gather(2, orders.unsqueeze(2)).squeeze(2).masked_fill(orders.eq(0), 0).cpu();
  }

  // REINFORCE. Each example that has a cost is tried twice, and each try is the other's baseline.
  Tensor RewardLoss(Batch batch, Random& random) {
    std::erase_if(batch, [](const Example* example) { return !example->cost; });
    if (batch.empty()) return torch::zeros({});
    for (int index = 0, count = Size(batch); index < count; ++index) batch.push_back(batch[index]);
    const auto [costs, log_likelihoods] = TryOnce(network, batch, device, random);
    return ((costs - costs.roll(Size(batch) / 2)) * log_likelihoods).sum().cpu();
  }

  PointerNetwork network;
  Device device;
  Optimizer optimizer;
};

ImitationLearner::ImitationLearner(const NetworkShape& shape, uint64_t seed, Device device) {
  torch::manual_seed(seed);
  model_ = std::make_unique<Model>(shape, device);
}

ImitationLearner::~ImitationLearner() = default;

absl::Status ImitationLearner::StartFrom(const StoredTensors& weights) {
  return LoadOnto(model_->device, weights, model_->network);
}

double ImitationLearner::Learn(const Batch& batch, double progress, Random& random) {
  const FeatureBatch features = FeatureBatch::Pad(FeaturesOf(batch), model_->device);
  HideSomeKnowledge(features, random);
  const auto [orders, weights] = TargetsOf(batch, features.nodes.size(1) - 1);
  const Tensor loss = (model_->Surprise(features, orders) * weights).sum();

  // A fixed divisor, so that a choice counts the same in a batch of short routes.
  model_->optimizer.Step((loss + model_->RewardLoss(batch, random)) / kUsualBatchWeight, progress);
  return loss.item<double>() / weights.sum().item<double>();
}

double ImitationLearner::Measure(const Batch& examples) {
  const torch::NoGradGuard no_gradients;
  double surprise = 0;
  double choices = 0;
  for (const Batch& batch : SplitIntoBatches(examples)) {
    const FeatureBatch features = FeatureBatch::Pad(FeaturesOf(batch), model_->device);
    const Tensor orders = TargetsOf(batch, features.nodes.size(1) - 1).orders;
    surprise += model_->Surprise(features, orders).sum().item<double>();
    choices += orders.count_nonzero().item<double>();
  }
  return surprise / choices;
}

StoredTensors ImitationLearner::Weights() const { return StoreWeights(model_->network); }

Optimizer& ImitationLearner::optimizer() const { return model_->optimizer; }

}  // namespace zoneroute
