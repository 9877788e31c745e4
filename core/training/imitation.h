#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/status.h"

#include "core/policy/device.h"
#include "core/policy/manifest.h"
#include "core/policy/safetensors.h"
#include "core/training/batching.h"

namespace zoneroute {

// A pointer network and its optimiser, learning to repeat drivers' choices by teacher forcing.
// Methods throw if the device fails.
class ImitationLearner {
 public:
  ImitationLearner(const NetworkShape& shape, uint64_t seed, Device device);
  ~ImitationLearner();

  // One gradient step. `progress`, from 0 to 1 over all of training, sets the learning rate.
  // Returns the batch's mean loss per choice.
  double Learn(const Batch& batch, double progress, Random& random);

  // The mean negative log-likelihood per choice.
  double Measure(const Batch& examples);

  StoredTensors Weights() const;

  // All that training needs to go on exactly as if it had never stopped.
  StoredTensors SaveState() const;
  absl::Status RestoreState(const StoredTensors& state);

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace zoneroute
