#include "core/policy/policy.h"

#include <algorithm>
#include <utility>

#include "core/base/deadline.h"
#include "core/base/status_macros.h"
#include "core/policy/batch_decoding.h"
#include "core/policy/pointer_network.h"
#include "core/policy/weights.h"

namespace zoneroute {

absl::StatusOr<Policy> Policy::Create(Checkpoint checkpoint, Device device) {
  ZR_ASSIGN_OR_RETURN(auto networks, LoadReplicas<PointerNetwork>(checkpoint, device));
  return Policy(std::move(checkpoint), device, std::move(networks));
}

Policy::Policy(Checkpoint checkpoint, Device device, Replicas<PointerNetwork> networks)
    : manifest_(std::move(checkpoint.manifest)),
      history_(std::move(checkpoint.history)),
      device_(device),
      networks_(std::move(networks)),
      step_layers_(std::make_shared<StepLayers>(networks_.on_cpu->CopyStepLayers())) {}

bool Policy::KnowsDepot(std::string_view folded_depot_id) const {
  return std::ranges::binary_search(manifest_.depots, folded_depot_id);
}

Features Policy::Describe(const ZoneGraph& graph) const {
  return ComputeFeatures(graph, manifest_.id_scheme, history_);
}

std::unique_ptr<ZoneDecoder> Policy::Encode(const Features& features) const {
  const InferenceScope inference;
  const auto encoding =
      std::make_shared<Encoding>(networks_.on_cpu->Encode(FeatureBatch::View(features)));
  const auto cells_of = [](Tensor& tensor) { return CellsOf(tensor = tensor.contiguous()); };
  return MakeStepDecoder(step_layers_, {.node_count = features.size(),
                                        .nodes = cells_of(encoding->embeddings.nodes),
                                        .pairs = cells_of(encoding->embeddings.pairs),
                                        .legs = cells_of(encoding->legs),
                                        .summands = cells_of(encoding->summands),
                                        .owner = encoding});
}

void Policy::Answer(ZoneQuery& query) const {
  const std::unique_ptr<ZoneDecoder> decoder = Encode(query.features);
  query.opinion = {BeamSearch(*decoder, query.effort.beam_width),
                   SampleOrders(*decoder, query.effort.sample_count)};
}

void Policy::AnswerBatch(std::span<ZoneQuery* const> queries) const {
  const InferenceScope inference;
  const Clock::time_point start = Clock::now();
  std::vector<const Features*> graphs;
  for (const ZoneQuery* query : queries) graphs.push_back(&query->features);
  std::vector<ZoneOpinion> opinions =
      DecodeBatch(*networks_.on_device, device_, graphs, queries.front()->effort);
  const double seconds = SecondsSince(start);
  for (int index = 0; index < Size(queries); ++index) {
    queries[index]->opinion = std::move(opinions[index]);
    queries[index]->batch_seconds = seconds;
  }
}

}  // namespace zoneroute
