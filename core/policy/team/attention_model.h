#pragma once

#include <memory>
#include <vector>

#include "core/policy/checkpoint/manifest.h"
#include "core/policy/networks/torch_support.h"

namespace zoneroute {

// In shapes: B problems of N nodes, with K tours each, so R = B * K tours in all. D is the node
// width, P the pair width, and H the number of heads.

inline constexpr int kFleetFeatures = 4;
inline constexpr int kSurroundingFeatures = 6;
inline constexpr int kOfferFeatures = 11;

// What does not change while tours are decoded, projected once.
struct TeamEncoding {
  Tensor queries;     // [B * N, D]: what a tour asks after taking each node.
  Tensor keys;        // [B * H, D / H, N]
  Tensor values;      // [B * H, N, D / H]
  Tensor candidates;  // [B, 1, P, N]: each node's part of its own score.
};

// Where the tours stand.
struct TeamOutlook {
  Tensor newest;        // [R], a row of `queries`.
  Tensor fleet;         // [R, kFleetFeatures]
  Tensor surroundings;  // [R, kSurroundingFeatures, N]
  Tensor remoteness;    // [R, 1, N], from the tour.
  Tensor closed;        // [R, 1, N]: 0 for a stop that is still open, and very negative otherwise.
};

// The decoder's last layers, primed with what it saw on one look at the tours.
struct OfferScorer {
  // From [R, kOfferFeatures, N] to [R, 2, N]: the scores for adding each node to a vehicle that is
  // in use and to one that is not, whether or not that is allowed.
  Tensor operator()(const Tensor& offers) const {
    const Tensor hidden = primed.baddbmm(offer_weights, offers).relu_();
    return out_weights.bmm(hidden_biases.baddbmm(hidden_weights, hidden).relu_());
  }

  Tensor primed;         // [R, P, N]
  Tensor offer_weights;  // These four are the model's own, repeated for each tour.
  Tensor hidden_weights;
  Tensor hidden_biases;
  Tensor out_weights;
};

// Self-attention in which each head prefers near nodes to its own degree, which is how a matrix
// with no coordinates gets in.
class TravelAttentionLayer : public torch::nn::Module {
 public:
  explicit TravelAttentionLayer(const NetworkShape& shape);

  // `nodes` is [B, N, D], and `remoteness` [B, 1, N, N].
  Tensor Forward(const Tensor& nodes, const Tensor& remoteness);

 private:
  int heads_;
  Tensor shyness_;
  torch::nn::LayerNorm attention_norm_, feed_norm_;
  torch::nn::Linear query_key_value_, attention_out_, feed_in_, feed_out_;
};

// An attention encoder-decoder that scores the next stop for a giant tour. The decoder sums up the
// tour so far in one query, attends with it to the open stops, and scores each from what it saw,
// from the stop's embedding and from what it offers. Inference may run on many threads at once.
class AttentionModel : public torch::nn::Module {
 public:
  explicit AttentionModel(const NetworkShape& shape);

  // `nodes` is [B, N, kTeamNodeFeatures], and `remoteness` [B, N, N].
  TeamEncoding Encode(const Tensor& nodes, const Tensor& remoteness);

  OfferScorer Attend(const TeamEncoding& encoding, const TeamOutlook& outlook);

 private:
  int heads_;
  Tensor shyness_;
  std::vector<std::shared_ptr<TravelAttentionLayer>> layers_;
  torch::nn::LayerNorm node_norm_;
  torch::nn::Linear node_in_, query_key_value_, whole_in_, candidate_in_, fleet_in_, context_in_;
  torch::nn::Linear surroundings_in_, offer_in_, score_hidden_, score_out_;
};

}  // namespace zoneroute
