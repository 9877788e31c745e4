#include "core/policy/pointer_method.h"

#include <optional>
#include <utility>

#include "core/policy/features/label_order.h"
#include "core/policy/networks/pointer_network.h"
#include "core/policy/networks/weights.h"

namespace zoneroute {
namespace {

class PointerMethod final : public ZoneMethod {
 public:
  PointerMethod(std::optional<ZoneIdScheme> id_scheme, Replicas<PointerNetwork> networks)
      : id_scheme_(std::move(id_scheme)),
        networks_(std::move(networks)),
        layers_(std::make_shared<StepLayers>(networks_.on_cpu->CopyStepLayers())) {}

  Features Describe(const ZoneGraph& graph, const History& history) const override {
    return ComputeFeatures(graph, id_scheme_ ? *id_scheme_ : InferIdScheme(graph), history);
  }

  std::unique_ptr<ZoneDecoder> Encode(const Features& features) const override {
    const InferenceScope inference;
    const auto encoding =
        std::make_shared<Encoding>(networks_.on_cpu->Encode(FeatureBatch::View(features)));
    const auto cells_of = [](Tensor& tensor) { return CellsOf(tensor = tensor.contiguous()); };
    return MakeStepDecoder(layers_, {.node_count = features.size(),
                                     .nodes = cells_of(encoding->embeddings.nodes),
                                     .pairs = cells_of(encoding->embeddings.pairs),
                                     .legs = cells_of(encoding->legs),
                                     .summands = cells_of(encoding->summands),
                                     .owner = encoding});
  }

  ZoneNetwork& network_on_device() const override { return *networks_.on_device; }
  int beam_width() const override { return 4; }

 private:
  std::optional<ZoneIdScheme> id_scheme_;
  Replicas<PointerNetwork> networks_;
  std::shared_ptr<const StepLayers> layers_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const ZoneMethod>> LoadPointerMethod(const Checkpoint& checkpoint,
                                                                    Device device) {
  ZR_ASSIGN_OR_RETURN(auto networks, LoadReplicas<PointerNetwork>(checkpoint.manifest.shape,
                                                                  checkpoint.weights, device));
  return std::make_shared<PointerMethod>(checkpoint.manifest.id_scheme, std::move(networks));
}

}  // namespace zoneroute
