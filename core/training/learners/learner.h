#pragma once

#include "absl/status/status.h"

#include "core/base/safetensors.h"

namespace zoneroute {

class Optimizer;

// A network in training. Methods throw if the device fails.
class Learner {
 public:
  virtual ~Learner() = default;

  virtual StoredTensors Weights() const = 0;

  // All that training needs to go on exactly as if it had never stopped.
  StoredTensors SaveState() const;
  absl::Status RestoreState(const StoredTensors& state);

 private:
  virtual Optimizer& optimizer() const = 0;
};

}  // namespace zoneroute
