#include "core/training/learners/optimizer.h"

#include <cmath>
#include <memory>
#include <numbers>

#include "torch/nn/utils/clip_grad.h"

#include "core/base/status.h"
#include "core/policy/networks/weights.h"
#include "core/training/learners/learner.h"

namespace zoneroute {
namespace {

using torch::optim::AdamWParamState;

double LearningRate(const Optimizer::Options& options, double progress) {
  const auto [peak, warm_up, weight_decay, constant] = options;
  if (constant) return peak;
  if (progress < warm_up) return peak * (0.04 + 0.96 * progress / warm_up);
  const double cooled = (progress - warm_up) / (1 - warm_up);
  return peak * (1 + std::cos(std::numbers::pi * cooled)) / 2;
}

std::vector<Tensor> ParametersOn(Device device, torch::nn::Module& network) {
  network.to(ToTorch(device));
  return network.parameters();
}

}  // namespace

Optimizer::Optimizer(torch::nn::Module& network, Device device, const Options& options)
    : network_(network),
      options_(options),
      adam_(ParametersOn(device, network),
            torch::optim::AdamWOptions().weight_decay(options.weight_decay)) {
  for (const Tensor& parameter : network.parameters()) {
    auto moments = std::make_unique<AdamWParamState>();
    moments->exp_avg(torch::zeros_like(parameter)).exp_avg_sq(torch::zeros_like(parameter));
    adam_.state()[parameter.unsafeGetTensorImpl()] = std::move(moments);
  }
}

AdamWParamState& Optimizer::MomentsOf(const Tensor& parameter) const {
  return static_cast<AdamWParamState&>(*adam_.state().at(parameter.unsafeGetTensorImpl()));
}

void Optimizer::Step(const Tensor& loss, double progress) {
  adam_.zero_grad();
  loss.backward();
  torch::nn::utils::clip_grad_norm_(network_.parameters(), 1);
  adam_.param_groups().front().options().set_lr(LearningRate(options_, progress));
  adam_.step();
}

StoredTensors Optimizer::SaveState() const {
  StoredTensors state = StoreWeights(network_);
  for (const auto& parameter : network_.named_parameters()) {
    const AdamWParamState& moments = MomentsOf(parameter.value());
    state[parameter.key() + ":mean"] = Store(moments.exp_avg());
    state[parameter.key() + ":variance"] = Store(moments.exp_avg_sq());
    state[parameter.key() + ":steps"] = Store(torch::tensor(static_cast<float>(moments.step())));
  }
  return state;
}

absl::Status Optimizer::RestoreState(const StoredTensors& state) {
  for (const auto& parameter : network_.named_parameters()) {
    AdamWParamState& moments = MomentsOf(parameter.value());
    const Tensor steps = torch::zeros({});
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key(), parameter.value()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":mean", moments.exp_avg()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":variance", moments.exp_avg_sq()));
    ZR_RETURN_IF_ERROR(Restore(state, parameter.key() + ":steps", steps));
    moments.step(steps.item<int64_t>());
  }
  return absl::OkStatus();
}

StoredTensors Learner::SaveState() const { return optimizer().SaveState(); }

absl::Status Learner::RestoreState(const StoredTensors& state) {
  return optimizer().RestoreState(state);
}

}  // namespace zoneroute
