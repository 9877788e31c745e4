#pragma once

#include "absl/status/status.h"
#include "torch/optim/adamw.h"

#include "core/base/safetensors.h"
#include "core/policy/networks/torch_support.h"

namespace zoneroute {

// AdamW with clipped gradients, and a learning rate that warms up and then cools along a cosine.
class Optimizer {
 public:
  struct Options {
    double peak_learning_rate = 0;
    double warm_up_share = 0;
    double weight_decay = 0;
    bool constant = false;  // Whether the rate stays at its peak instead.
  };

  // Moves `network` to the device. It must outlive the optimizer.
  Optimizer(torch::nn::Module& network, Device device, const Options& options);

  // One step down `loss`. `progress` runs from 0 to 1 over all of training.
  void Step(const Tensor& loss, double progress);

  // The weights and the moments: all that training needs to go on as if it had never stopped.
  StoredTensors SaveState() const;
  absl::Status RestoreState(const StoredTensors& state);

 private:
  torch::optim::AdamWParamState& MomentsOf(const Tensor& parameter) const;

  torch::nn::Module& network_;
  Options options_;
  torch::optim::AdamW adam_;
};

}  // namespace zoneroute
