#pragma once

#include <cstdint>
#include <memory>

#include "core/base/random.h"
#include "core/policy/checkpoint/thesis_design.h"
#include "core/policy/networks/device.h"
#include "core/training/data/batching.h"
#include "core/training/data/rewards.h"
#include "core/training/learners/learner.h"

namespace zoneroute {

// The defaults are the thesis's.
struct ThesisSettings {
  ThesisDesign design;
  Reward reward = Reward::kWeightedTime;
  double dropout = 0.2;
  int batch_size = 128;
  double learning_rate = 1e-4;
};

// A glimpse network that learns by policy gradient from one sampled order of each route, against
// the cost that a second network, the critic, has learned to expect.
class ActorCriticLearner final : public Learner {
 public:
  ActorCriticLearner(const ThesisSettings& settings, uint64_t seed, Device device);
  ~ActorCriticLearner() override;

  // One gradient step, on examples that have costs. Returns the mean cost of the sampled orders.
  double Learn(const Batch& batch, Random& random);

  // The actor's alone.
  StoredTensors Weights() const override;

 private:
  Optimizer& optimizer() const override;

  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace zoneroute
