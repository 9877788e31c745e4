#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/base/random.h"
#include "core/model/problem.h"
#include "core/policy/checkpoint/manifest.h"
#include "core/policy/networks/device.h"
#include "core/training/learners/learner.h"

namespace zoneroute {

// An attention model and its optimiser, learning by REINFORCE. A tour's reward is the prize of its
// optimal split, and the baseline is that of the model's own greedy rollout on the same problem.
//
// All problems of a batch must have the same numbers of stops and vehicles.
class ReinforceLearner final : public Learner {
 public:
  ReinforceLearner(const NetworkShape& shape, uint64_t seed, Device device);
  ~ReinforceLearner() override;

  // In place of random weights.
  absl::Status StartFrom(const StoredTensors& weights);

  // One gradient step. `progress`, from 0 to 1 over all of training, sets the learning rate.
  // Returns the loss.
  double Learn(std::span<const Problem> batch, double progress, Random& random);

  // The mean share of the prize on offer that a greedy tour and its split collect.
  double Measure(std::span<const Problem> batch);

  StoredTensors Weights() const override;

 private:
  Optimizer& optimizer() const override;

  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace zoneroute
