#pragma once

#include <memory>

#include "core/policy/graph_encoder.h"

namespace zoneroute {

// In shapes: B graphs of N nodes, with K partial orders each. D is the node width, P the pair
// width, and S is P + 3.

// What does not change while a graph is decoded, projected once.
struct Encoding {
  Embeddings embeddings;
  Tensor zones;       // [B, N], true for the nodes to visit.
  Tensor candidates;  // [B, N, D]: each node's part of its score, legs to both ends included.
  Tensor summands;    // [B, N, N, S]: what node i, while open, adds to node j's outlook.
};

// Partial orders. Immutable: a step makes a new one.
struct DecodingState {
  Tensor current;  // [B, K]
  Tensor memory;   // [B, K, D], the GRU's state.
  Tensor open;     // [B, K, N], true for the nodes still to visit.
  Tensor outlook;  // [B, K, N, S], the sum of the open nodes' summands.
};

// Points at the next zone. Each candidate is scored from the step to it, from how it lies to the
// zones that remain and to the route's ends, from how much of its block and district is left, and
// from a GRU over the steps so far. Inference may run on many threads at once.
class PointerNetwork : public torch::nn::Module {
 public:
  explicit PointerNetwork(const NetworkShape& shape);

  Encoding Encode(const FeatureBatch& batch);

  // One empty order for each graph.
  DecodingState Start(const Encoding& encoding);
  // Continues orders `rows` [K] of a single graph with `nodes` [K].
  DecodingState Extend(const Encoding& encoding, const DecodingState& state, const Tensor& rows,
                       const Tensor& nodes);
  // The states before each step of `orders` [B, K], all at once. Orders are padded with 0.
  DecodingState Replay(const Encoding& encoding, const Tensor& orders);

  // [B, K, N]. Very negative for a node that is not open.
  Tensor NextLogProbabilities(const Encoding& encoding, const DecodingState& state);

 private:
  // The GRU's input, [B, K, D + P].
  static Tensor StepInput(const Encoding& encoding, const Tensor& previous, const Tensor& current);

  int half_pair_width_;
  std::shared_ptr<GraphEncoder> encoder_;
  torch::nn::GRUCell memory_;
  torch::nn::Linear candidate_in_, step_in_, outlook_in_, context_in_, score_hidden_, score_out_;
};

}  // namespace zoneroute
