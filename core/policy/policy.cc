#include "core/policy/policy.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/status_macros.h"
#include "core/policy/pointer_network.h"
#include "core/policy/weights.h"

namespace zoneroute {
namespace {

class NetworkDecoder final : public ZoneDecoder {
 public:
  NetworkDecoder(std::shared_ptr<PointerNetwork> network, const Features& features, Device device)
      : network_(std::move(network)), node_count_(features.size()) {
    const InferenceScope inference;
    encoding_ = network_->Encode(FeatureBatch::Pad(std::array{&features}).To(device));
    state_ = start_ = network_->Start(encoding_);
  }

  int node_count() const override { return node_count_; }

  void Restart() override { state_ = start_; }

  void Extend(std::span<const Extension> extensions) override {
    const InferenceScope inference;
    const Tensor host = torch::empty({2, std::ssize(extensions)}, torch::kLong);
    auto cells = host.accessor<int64_t, 2>();
    for (int index = 0; index < Size(extensions); ++index) {
      cells[0][index] = extensions[index].row;
      cells[1][index] = extensions[index].node;
    }
    const Tensor moved = host.to(state_.current.device());
    state_ = network_->Extend(encoding_, state_, moved[0], moved[1]);
  }

  std::span<const float> NextLogProbabilities() override {
    const InferenceScope inference;
    next_ = network_->NextLogProbabilities(encoding_, state_).cpu().contiguous();
    return {next_.const_data_ptr<float>(), static_cast<size_t>(next_.numel())};
  }

 private:
  std::shared_ptr<PointerNetwork> network_;
  int node_count_;
  Encoding encoding_;
  DecodingState start_;
  DecodingState state_;
  Tensor next_;
};

}  // namespace

absl::StatusOr<Policy> Policy::Create(Checkpoint checkpoint, Device device) {
  auto network = std::make_shared<PointerNetwork>(checkpoint.manifest.shape);
  ZR_RETURN_IF_ERROR(LoadOnto(device, checkpoint.weights, *network));
  return Policy(std::move(checkpoint), device, std::move(network));
}

Policy::Policy(Checkpoint checkpoint, Device device, std::shared_ptr<PointerNetwork> network)
    : manifest_(std::move(checkpoint.manifest)),
      history_(std::move(checkpoint.history)),
      device_(device),
      network_(std::move(network)) {}

bool Policy::KnowsDepot(std::string_view folded_depot_id) const {
  return std::ranges::binary_search(manifest_.depots, folded_depot_id);
}

std::unique_ptr<ZoneDecoder> Policy::Encode(const ZoneGraph& graph) const {
  return std::make_unique<NetworkDecoder>(
      network_, ComputeFeatures(graph, manifest_.id_scheme, history_), device_);
}

}  // namespace zoneroute
