#include "core/training/learners/actor_critic.h"

#include "core/policy/networks/weights.h"
#include "core/thesis/glimpse_network.h"
#include "core/thesis/time_rows.h"
#include "core/training/learners/optimizer.h"
#include "core/training/learners/trials.h"

namespace zoneroute {
namespace {

// The mean, over a route's zones, of what a small network makes of each one's times.
class Critic : public torch::nn::Module {
 public:
  explicit Critic(int width)
      : embedding_(register_module("embedding", torch::nn::Conv1d(kTimeRowWidth, width, 1))),
        hidden_(register_module("hidden", torch::nn::Linear(width, kHiddenWidth))),
        out_(register_module("out", torch::nn::Linear(kHiddenWidth, 1))) {}

  // [B]
  Tensor Expect(const TimeRowBatch& batch) {
    const Tensor by_zone = out_(hidden_(embedding_(batch.rows).mT().relu()).relu()).squeeze(2);
    return (by_zone * batch.zones).sum(1) / batch.zones.sum(1);
  }

 private:
  static constexpr int kHiddenWidth = 20;

  torch::nn::Conv1d embedding_;
  torch::nn::Linear hidden_, out_;
};

struct Networks : torch::nn::Module {
  explicit Networks(const ThesisSettings& settings)
      : actor(register_module("actor",
                              std::make_shared<GlimpseNetwork>(settings.design, settings.dropout))),
        critic(register_module("critic", std::make_shared<Critic>(settings.design.width))) {}

  std::shared_ptr<GlimpseNetwork> actor;
  std::shared_ptr<Critic> critic;
};

}  // namespace

struct ActorCriticLearner::Model {
  Model(const ThesisSettings& settings, Device where)
      : networks(settings),
        device(where),
        optimizer(networks, device,
                  {.peak_learning_rate = settings.learning_rate, .constant = true}) {}

  Networks networks;
  Device device;
  Optimizer optimizer;
};

ActorCriticLearner::ActorCriticLearner(const ThesisSettings& settings, uint64_t seed,
                                       Device device) {
  torch::manual_seed(seed);
  model_ = std::make_unique<Model>(settings, device);
}

ActorCriticLearner::~ActorCriticLearner() = default;

double ActorCriticLearner::Learn(const Batch& batch, Random& random) {
  const auto [costs, log_likelihoods] =
      TryOnce(*model_->networks.actor, batch, model_->device, random);
  const Tensor excess =
      costs - model_->networks.critic->Expect({FeaturesOf(batch), model_->device});
  model_->optimizer.Step((excess.detach() * log_likelihoods + excess.square()).mean(), 0);
  return costs.mean().item<double>();
}

StoredTensors ActorCriticLearner::Weights() const { return StoreWeights(*model_->networks.actor); }

Optimizer& ActorCriticLearner::optimizer() const { return model_->optimizer; }

}  // namespace zoneroute
