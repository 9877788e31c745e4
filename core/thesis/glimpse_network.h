#pragma once

#include <memory>
#include <span>
#include <vector>

#include "torch/nn/modules/conv.h"

#include "core/policy/checkpoint/thesis_design.h"
#include "core/policy/networks/zone_network.h"

namespace zoneroute {

// In shapes: B graphs, padded to N nodes, with K partial orders each. D is the width.

// The output of ComputeTimeRows for several graphs.
struct TimeRowBatch {
  TimeRowBatch(std::span<const Features* const> graphs, Device device);

  Tensor rows;   // [B, row width, N], as a convolution takes them.
  Tensor zones;  // [B, N], false for node 0 and for padding.
};

// The thesis's pointer network, after Nazari et al. A convolution of width 1 embeds each zone
// alone. A stack of recurrent cells reads the zones chosen so far; its output takes a glimpse of
// all zones by attention, and the glimpse points at the next by attention again.
class GlimpseNetwork : public ZoneNetwork {
 public:
  // Dropout follows each recurrent layer, and is for training only.
  explicit GlimpseNetwork(const ThesisDesign& design, double dropout = 0);

  std::unique_ptr<BatchDecoder> StartBatch(std::span<const Features* const> graphs, Device device,
                                           int64_t count) override;

 private:
  class Decoder;

  // v . tanh(W [zone; query]), with W in two parts so that the zones' is applied only once.
  struct Attention : torch::nn::Module {
    explicit Attention(int width);

    // [B, K, N], from `keys` [B, N, D], which are of_zone's output, and `queries` [B, K, D].
    Tensor Scores(const Tensor& keys, const Tensor& queries);

    torch::nn::Linear of_zone, of_query, out;
  };

  // Passes `input` [rows, D] up the stack, and gives its output. `memory` holds each layer's
  // state, which for an LSTM is two tensors.
  Tensor Remember(Tensor input, std::vector<Tensor>& memory);

  double dropout_;
  torch::nn::Conv1d embedding_;
  std::vector<torch::nn::GRUCell> gru_layers_;  // One of these two is empty.
  std::vector<torch::nn::LSTMCell> lstm_layers_;
  std::shared_ptr<Attention> glimpse_, pointer_;
};

}  // namespace zoneroute
