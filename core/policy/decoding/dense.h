#pragma once

#include <span>
#include <vector>

namespace zoneroute {

// A linear layer for the few short rows of one decoding step, where a call into Torch costs more
// than the arithmetic. Every CPU gives the same bits.
class Dense {
 public:
  // `weights` has a row for each output, and `bias` an entry.
  Dense(std::span<const float> weights, std::span<const float> bias);

  int inputs() const { return inputs_; }
  int outputs() const { return outputs_; }

  // Maps rows of inputs(), laid end to end, to as many rows of outputs().
  void Apply(std::span<const float> in, std::vector<float>& out) const;

 private:
  int inputs_;
  int outputs_;
  // For each panel of outputs, padded with zeros: its biases, and then its weights input by input.
  std::vector<float> panels_;
};

}  // namespace zoneroute
