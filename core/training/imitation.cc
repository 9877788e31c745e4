#include "core/training/imitation.h"

#include <cmath>
#include <numbers>

#include "torch/nn/utils/clip_grad.h"
#include "torch/optim/adamw.h"

#include "core/base/status_macros.h"
#include "core/policy/pointer_network.h"
#include "core/policy/weights.h"

namespace zoneroute {
namespace {

using torch::optim::AdamWOptions;
using torch::optim::AdamWParamState;

constexpr double kPeakLearningRate = 3e-3;
constexpr double kWarmUpShare = 0.15;
constexpr double kWeightDecay = 0.4;
constexpr float kFirstChoiceWeight = 2;  // It sets the direction of the whole route.
constexpr double kUsualBatchWeight = 256;

double LearningRate(double progress) {
  if (progress < kWarmUpShare) return kPeakLearningRate * (0.04 + 0.96 * progress / kWarmUpShare);
  const double cooled = (progress - kWarmUpShare) / (1 - kWarmUpShare);
  return kPeakLearningRate * (1 + std::cos(std::numbers::pi * cooled)) / 2;
}

FeatureBatch FeaturesOf(const Batch& batch) {
  std::vector<const Features*> features;
  for (const Example* example : batch) features.push_back(&example->features);
  return FeatureBatch::Pad(features);
}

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
  Model(const NetworkShape& shape, Device where) : network(shape), device(where) {
    network.to(ToTorch(device));
    optimizer = std::make_unique<torch::optim::AdamW>(network.parameters(),
                                                      AdamWOptions().weight_decay(kWeightDecay));
    for (const Tensor& parameter : network.parameters()) {
      auto moments = std::make_unique<AdamWParamState>();
      moments->exp_avg(torch::zeros_like(parameter)).exp_avg_sq(torch::zeros_like(parameter));
      optimizer->state()[parameter.unsafeGetTensorImpl()] = std::move(moments);
    }
  }

  AdamWParamState& MomentsOf(const Tensor& parameter) const {
    return static_cast<AdamWParamState&>(*optimizer->state().at(parameter.unsafeGetTensorImpl()));
  }

  // The negative log-probability of each of the drivers' choices, [B, K] on the CPU.
  Tensor Surprise(const FeatureBatch& features, const Tensor& host_orders) {
    const Tensor orders = host_orders.to(ToTorch(device));
    const Encoding encoding = network.Encode(features.To(device));
    const Tensor next = network.NextLogProbabilities(encoding, network.Replay(encoding, orders));
    return -next.gather(2, orders.unsqueeze(2)).squeeze(2).masked_fill(orders.eq(0), 0).cpu();
  }

  PointerNetwork network;
  Device device;
  std::unique_ptr<torch::optim::AdamW> optimizer;
};

ImitationLearner::ImitationLearner(const NetworkShape& shape, uint64_t seed, Device device) {
  torch::manual_seed(seed);
  model_ = std::make_unique<Model>(shape, device);
}

ImitationLearner::~ImitationLearner() = default;

double ImitationLearner::Learn(const Batch& batch, double progress, Random& random) {
  const FeatureBatch features = FeaturesOf(batch);
  HideSomeKnowledge(features, random);
  const auto [orders, weights] = TargetsOf(batch, features.nodes.size(1) - 1);
  const Tensor loss = (model_->Surprise(features, orders) * weights).sum();

  model_->optimizer->zero_grad();
  // A fixed divisor, so that a choice counts the same in a batch of short routes.
  (loss / kUsualBatchWeight).backward();
  torch::nn::utils::clip_grad_norm_(model_->network.parameters(), 1);
  model_->optimizer->param_groups().front().options().set_lr(LearningRate(progress));
  model_->optimizer->step();
  return loss.item<double>() / weights.sum().item<double>();
}

double ImitationLearner::Measure(const Batch& examples) {
  const torch::NoGradGuard no_gradients;
  double surprise = 0;
  double choices = 0;
  for (const Batch& batch : SplitIntoBatches(examples)) {
    const FeatureBatch features = FeaturesOf(batch);
    const Tensor orders = TargetsOf(batch, features.nodes.size(1) - 1).orders;
    surprise += model_->Surprise(features, orders).sum().item<double>();
    choices += orders.count_nonzero().item<double>();
  }
  return surprise / choices;
}

StoredTensors ImitationLearner::Weights() const { return StoreWeights(model_->network); }

StoredTensors ImitationLearner::SaveState() const {
  StoredTensors state = Weights();
  for (const auto& parameter : model_->network.named_parameters()) {
    const AdamWParamState& moments = model_->MomentsOf(parameter.value());
    state[parameter.key() + ":mean"] = Store(moments.exp_avg());
    state[parameter.key() + ":variance"] = Store(moments.exp_avg_sq());
    state[parameter.key() + ":steps"] = Store(torch::tensor(static_cast<float>(moments.step())));
  }
  return state;
}

absl::Status ImitationLearner::RestoreState(const StoredTensors& state) {
  for (const auto& parameter : model_->network.named_parameters()) {
    AdamWParamState& moments = model_->MomentsOf(parameter.value());
    const Tensor steps = torch::zeros({});
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key(), parameter.value()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":mean", moments.exp_avg()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":variance", moments.exp_avg_sq()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":steps", steps));
    moments.step(steps.item<int64_t>());
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
