#pragma once

#include <cstdint>
#include <memory>

#include "core/policy/checkpoint/manifest.h"
#include "core/policy/networks/device.h"
#include "core/training/data/batching.h"
#include "core/training/learners/learner.h"

namespace zoneroute {

// A pointer network and its optimiser, learning to repeat drivers' choices by teacher forcing.
// Where examples have costs, it learns to lower those too.
class ImitationLearner final : public Learner {
 public:
  ImitationLearner(const NetworkShape& shape, uint64_t seed, Device device);
  ~ImitationLearner() override;

  // In place of random weights.
  absl::Status StartFrom(const StoredTensors& weights);

  // One gradient step. `progress`, from 0 to 1 over all of training, sets the learning rate.
  // Returns the batch's mean loss per choice.
  double Learn(const Batch& batch, double progress, Random& random);

  // The mean negative log-likelihood per choice.
  double Measure(const Batch& examples);

  StoredTensors Weights() const override;

 private:
  Optimizer& optimizer() const override;

  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace zoneroute
