#include "core/policy/team/attention_model.h"

#include <cmath>
#include <string>

#include "core/policy/networks/attention_heads.h"
#include "core/policy/team/team_features.h"

namespace zoneroute {
namespace {

using torch::nn::LayerNormOptions;

// Scores are multiplied by this, so that small weights can already make a sharp choice.
constexpr double kSharpness = 4;

// [1, H, 1, 1]. Heads start out from seeing everything to seeing only what is next door.
Tensor InitialShyness(int heads) { return torch::linspace(0, 4, heads).view({1, heads, 1, 1}); }

}  // namespace

TravelAttentionLayer::TravelAttentionLayer(const NetworkShape& shape)
    : heads_(shape.heads),
      shyness_(register_parameter("shyness", InitialShyness(shape.heads))),
      attention_norm_(LayerNormOptions({shape.node_width})),
      feed_norm_(LayerNormOptions({shape.node_width})),
      query_key_value_(shape.node_width, 3 * shape.node_width),
      attention_out_(shape.node_width + shape.heads, shape.node_width),
      feed_in_(shape.node_width, 2 * shape.node_width),
      feed_out_(2 * shape.node_width, shape.node_width) {
  register_module("attention_norm", attention_norm_);
  register_module("feed_norm", feed_norm_);
  register_module("query_key_value", query_key_value_);
  register_module("attention_out", attention_out_);
  register_module("feed_in", feed_in_);
  register_module("feed_out", feed_out_);
}

Tensor TravelAttentionLayer::Forward(const Tensor& nodes, const Tensor& remoteness) {
  const std::vector<Tensor> parts = SplitHeads(query_key_value_(attention_norm_(nodes)), heads_);
  const Tensor query = parts[0] / std::sqrt(parts[0].size(3));
  const Tensor weights = (query.matmul(parts[1].mT()) - shyness_ * remoteness).softmax(3);
  const Tensor seen = weights.matmul(parts[2]).transpose(1, 2).flatten(2);
  const Tensor how_far = (weights * remoteness).sum(3).transpose(1, 2);
  const Tensor mixed = nodes + attention_out_(torch::cat({seen, how_far}, 2));
  return mixed + feed_out_(feed_in_(feed_norm_(mixed)).relu());
}

AttentionModel::AttentionModel(const NetworkShape& shape)
    : heads_(shape.heads),
      shyness_(register_parameter("shyness", InitialShyness(shape.heads))),
      node_norm_(LayerNormOptions({shape.node_width})),
      node_in_(kTeamNodeFeatures, shape.node_width),
      query_key_value_(shape.node_width, 3 * shape.node_width),
      whole_in_(shape.node_width, shape.node_width),
      candidate_in_(shape.node_width + kTeamNodeFeatures, shape.pair_width),
      fleet_in_(kFleetFeatures, shape.node_width),
      context_in_(2 * shape.node_width, shape.pair_width),
      surroundings_in_(
          torch::nn::LinearOptions(kSurroundingFeatures, shape.pair_width).bias(false)),
      offer_in_(torch::nn::LinearOptions(kOfferFeatures, shape.pair_width).bias(false)),
      score_hidden_(shape.pair_width, shape.pair_width / 2),
      score_out_(torch::nn::LinearOptions(shape.pair_width / 2, 2).bias(false)) {
  register_module("node_norm", node_norm_);
  register_module("node_in", node_in_);
  register_module("query_key_value", query_key_value_);
  register_module("whole_in", whole_in_);
  register_module("candidate_in", candidate_in_);
  register_module("fleet_in", fleet_in_);
  register_module("context_in", context_in_);
  register_module("surroundings_in", surroundings_in_);
  register_module("offer_in", offer_in_);
  register_module("score_hidden", score_hidden_);
  register_module("score_out", score_out_);
  for (int layer = 0; layer < shape.layers; ++layer) {
    layers_.push_back(register_module("layer" + std::to_string(layer),
                                      std::make_shared<TravelAttentionLayer>(shape)));
  }
}

TeamEncoding AttentionModel::Encode(const Tensor& nodes, const Tensor& remoteness) {
  Tensor embedded = node_in_(nodes);
  for (const auto& layer : layers_) embedded = layer->Forward(embedded, remoteness.unsqueeze(1));
  embedded = node_norm_(embedded);
  const std::vector<Tensor> parts = SplitHeads(query_key_value_(embedded), heads_);
  const Tensor queries = parts[0].transpose(1, 2).flatten(2) + whole_in_(embedded.mean(1, true));
  return {
      .queries = queries.flatten(0, 1),
      .keys = (parts[1] / std::sqrt(parts[1].size(3))).flatten(0, 1).mT().contiguous(),
      .values = parts[2].flatten(0, 1).contiguous(),
      .candidates = candidate_in_(torch::cat({embedded, nodes}, 2)).mT().contiguous().unsqueeze(1)};
}

OfferScorer AttentionModel::Attend(const TeamEncoding& encoding, const TeamOutlook& outlook) {
  const int64_t problems = encoding.candidates.size(0);
  const int64_t nodes = encoding.candidates.size(3);
  const int64_t tours = outlook.newest.size(0) / problems;
  const Tensor query = encoding.queries.index_select(0, outlook.newest) + fleet_in_(outlook.fleet);

  const Tensor by_head = query.view({problems, tours, heads_, -1}).transpose(1, 2).flatten(0, 1);
  const Tensor bias =
      outlook.closed.view({problems, 1, tours, nodes})
          .addcmul(shyness_, outlook.remoteness.view({problems, 1, tours, nodes}), -1);
  const Tensor weights = bias.flatten(0, 1).baddbmm(by_head, encoding.keys).softmax(2);
  const Tensor glimpse = weights.bmm(encoding.values)
                             .view({problems, heads_, tours, -1})
                             .transpose(1, 2)
                             .reshape_as(query);
  const Tensor context = context_in_(torch::cat({query, glimpse}, 1));

  const auto each = [&](const Tensor& own) { return own.expand({problems * tours, -1, -1}); };
  const Tensor primed =
      (encoding.candidates + context.view({problems, tours, -1, 1})).flatten(0, 1);
  return {.primed = primed.baddbmm(each(surroundings_in_->weight), outlook.surroundings),
          .offer_weights = each(offer_in_->weight),
          .hidden_weights = each(score_hidden_->weight),
          .hidden_biases = each(score_hidden_->bias.unsqueeze(1)),
          .out_weights = each(score_out_->weight * kSharpness)};
}

}  // namespace zoneroute
