#include "core/policy/networks/torch_decoder.h"

#include <array>
#include <utility>
#include <vector>

namespace zoneroute {
namespace {

class TorchDecoder final : public ZoneDecoder {
 public:
  TorchDecoder(std::shared_ptr<ZoneNetwork> network, Features features)
      : network_(std::move(network)), features_(std::move(features)) {
    Restart();
  }

  int node_count() const override { return features_.size(); }

  void Restart() override {
    const InferenceScope inference;
    batch_ = network_->StartBatch(std::array{&std::as_const(features_)}, Device::kCpu, 1);
    open_ = {Sequence(node_count() - 1, 1)};
  }

  void Extend(std::span<const Extension> extensions) override {
    std::vector<int64_t> rows;
    std::vector<int64_t> nodes;
    std::vector<std::vector<int>> open;
    for (const auto [row, node] : extensions) {
      rows.push_back(row);
      nodes.push_back(node);
      std::erase(open.emplace_back(open_[row]), node);
    }
    open_ = std::move(open);
    const InferenceScope inference;
    batch_->Extend(torch::tensor(rows).unsqueeze(0), torch::tensor(nodes).unsqueeze(0));
  }

  std::span<const int> OpenNodes(int row) const override { return open_[row]; }

  std::span<const float> NextLogProbabilities() override {
    const InferenceScope inference;
    next_ = batch_->NextLogProbabilities().contiguous();
    return CellsOf(next_);
  }

 private:
  std::shared_ptr<ZoneNetwork> network_;
  Features features_;
  std::unique_ptr<BatchDecoder> batch_;
  std::vector<std::vector<int>> open_;  // By row.
  Tensor next_;
};

}  // namespace

std::unique_ptr<ZoneDecoder> MakeTorchDecoder(std::shared_ptr<ZoneNetwork> network,
                                              Features features) {
  return std::make_unique<TorchDecoder>(std::move(network), std::move(features));
}

}  // namespace zoneroute
