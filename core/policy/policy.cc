#include "core/policy/policy.h"

#include <algorithm>
#include <utility>

#include "core/base/deadline.h"
#include "core/base/status_macros.h"
#include "core/policy/batch_decoding.h"
#include "core/policy/label_order.h"
#include "core/policy/pointer_network.h"
#include "core/policy/thesis/glimpse_network.h"
#include "core/policy/thesis/time_rows.h"
#include "core/policy/torch_decoder.h"
#include "core/policy/weights.h"

namespace zoneroute {
namespace {

std::unique_ptr<ZoneDecoder> EncodeForSteps(PointerNetwork& network,
                                            std::shared_ptr<const StepLayers> layers,
                                            const Features& features) {
  const InferenceScope inference;
  const auto encoding = std::make_shared<Encoding>(network.Encode(FeatureBatch::View(features)));
  const auto cells_of = [](Tensor& tensor) { return CellsOf(tensor = tensor.contiguous()); };
  return MakeStepDecoder(std::move(layers), {.node_count = features.size(),
                                             .nodes = cells_of(encoding->embeddings.nodes),
                                             .pairs = cells_of(encoding->embeddings.pairs),
                                             .legs = cells_of(encoding->legs),
                                             .summands = cells_of(encoding->summands),
                                             .owner = encoding});
}

}  // namespace

absl::StatusOr<Policy> Policy::Create(Checkpoint checkpoint, Device device) {
  const Manifest& manifest = checkpoint.manifest;
  if (manifest.thesis) {
    ZR_ASSIGN_OR_RETURN(const auto networks,
                        LoadReplicas<GlimpseNetwork>(*manifest.thesis, checkpoint.weights, device));
    return Policy(std::move(checkpoint), device, networks.on_device,
                  std::bind_front(MakeTorchDecoder, networks.on_cpu));
  }
  ZR_ASSIGN_OR_RETURN(const auto networks,
                      LoadReplicas<PointerNetwork>(manifest.shape, checkpoint.weights, device));
  const auto layers = std::make_shared<StepLayers>(networks.on_cpu->CopyStepLayers());
  return Policy(std::move(checkpoint), device, networks.on_device,
                [network = networks.on_cpu, layers](const Features& features) {
                  return EncodeForSteps(*network, layers, features);
                });
}

Policy::Policy(Checkpoint checkpoint, Device device, std::shared_ptr<ZoneNetwork> on_device,
               Encoder encode)
    : manifest_(std::move(checkpoint.manifest)),
      history_(std::move(checkpoint.history)),
      device_(device),
      on_device_(std::move(on_device)),
      encode_(std::move(encode)) {}

bool Policy::KnowsDepot(std::string_view folded_depot_id) const {
  return std::ranges::binary_search(manifest_.depots, folded_depot_id);
}

int Policy::CountUnseenZones(const RouteProblem& problem) const {
  const ZoneGraph depot{.depot_id = problem.depot_id()};
  return static_cast<int>(std::ranges::count_if(problem.zoning().zones, [&](const auto& zone) {
    return !manifest_.id_scheme || !history_.HasSeen(depot, manifest_.id_scheme->Parse(zone.id));
  }));
}

Features Policy::Describe(const ZoneGraph& graph) const {
  if (manifest_.thesis) return ComputeTimeRows(graph);
  if (manifest_.id_scheme) return ComputeFeatures(graph, *manifest_.id_scheme, history_);
  return ComputeFeatures(graph, InferIdScheme(graph), history_);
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
      DecodeBatch(*on_device_, device_, graphs, queries.front()->effort);
  const double seconds = SecondsSince(start);
  for (int index = 0; index < Size(queries); ++index) {
    queries[index]->opinion = std::move(opinions[index]);
    queries[index]->batch_seconds = seconds;
  }
}

}  // namespace zoneroute
