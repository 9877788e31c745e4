#include "core/training/learners/trials.h"

#include <limits>
#include <vector>

#include "core/policy/features/graphs_by_size.h"

namespace zoneroute {

Trials TryOnce(ZoneNetwork& network, const Batch& batch, Device device, Random& random) {
  torch::manual_seed(random.Below(std::numeric_limits<int>::max()));
  const GraphsBySize by_size(FeaturesOf(batch));
  const std::unique_ptr<BatchDecoder> decoder =
      network.StartBatch(by_size.graphs(), device, /*count=*/1);
  const auto padded = [&](const Tensor& column) {
    return torch::constant_pad_nd(column, {0, 0, 0, Size(batch) - column.size(0)});
  };
  std::vector<Tensor> choices;
  std::vector<Tensor> log_probabilities;
  while (true) {
    const Tensor next = decoder->NextLogProbabilities().squeeze(1);
    const Tensor chosen = next.detach().exp().multinomial(1);
    choices.push_back(padded(chosen));
    log_probabilities.push_back(padded(next.gather(1, chosen)));
    const int64_t left = by_size.UnfinishedAfter(Size(choices));
    if (left == 0) break;
    const Tensor nodes = chosen.slice(0, 0, left);
    decoder->Extend(torch::zeros_like(nodes), nodes);
  }

  const Tensor orders = torch::cat(choices, 1).cpu();
  std::vector<float> costs(batch.size());
  for (int row = 0; row < Size(batch); ++row) {
    const std::span order(orders[row].const_data_ptr<int64_t>(), by_size.zone_count(row));
    const int index = by_size.indices()[row];
    costs[index] = static_cast<float>(batch[index]->cost({order.begin(), order.end()}));
  }
  const Tensor rows = torch::tensor(by_size.indices()).argsort().to(ToTorch(device));
  return {torch::tensor(costs).to(ToTorch(device)),
          torch::cat(log_probabilities, 1).sum(1).index_select(0, rows)};
}

}  // namespace zoneroute
