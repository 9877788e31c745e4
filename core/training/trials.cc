#include "core/training/trials.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

namespace zoneroute {

Trials TryOnce(ZoneNetwork& network, const Batch& batch, Device device, Random& random) {
  torch::manual_seed(random.Below(std::numeric_limits<int>::max()));
  // Largest first, so that the graphs with zones left are always the first so many.
  std::vector<int> by_size = Sequence(Size(batch));
  std::ranges::stable_sort(by_size, std::greater(),
                           [&](int index) { return batch[index]->features.size(); });
  std::vector<const Features*> graphs;
  graphs.reserve(batch.size());
  for (const int index : by_size) graphs.push_back(&batch[index]->features);

  const std::unique_ptr<BatchDecoder> decoder = network.StartBatch(graphs, device, /*count=*/1);
  const auto padded = [&](const Tensor& column) {
    return torch::constant_pad_nd(column, {0, 0, 0, Size(graphs) - column.size(0)});
  };
  std::vector<Tensor> choices;
  std::vector<Tensor> log_probabilities;
  while (true) {
    const Tensor next = decoder->NextLogProbabilities().squeeze(1);
    const Tensor chosen = next.detach().exp().multinomial(1);
    choices.push_back(padded(chosen));
    log_probabilities.push_back(padded(next.gather(1, chosen)));
    const int64_t left = std::ranges::count_if(
        graphs, [&](const Features* graph) { return graph->size() - 1 > Size(choices); });
    if (left == 0) break;
    const Tensor nodes = chosen.slice(0, 0, left);
    decoder->Extend(torch::zeros_like(nodes), nodes);
  }

  const Tensor orders = torch::cat(choices, 1).cpu();
  std::vector<float> costs(batch.size());
  for (int row = 0; row < Size(batch); ++row) {
    const std::span order(orders[row].const_data_ptr<int64_t>(), graphs[row]->size() - 1);
    costs[by_size[row]] =
        static_cast<float>(batch[by_size[row]]->cost({order.begin(), order.end()}));
  }
  const Tensor rows = torch::tensor(by_size).argsort().to(ToTorch(device));
  return {torch::tensor(costs).to(ToTorch(device)),
          torch::cat(log_probabilities, 1).sum(1).index_select(0, rows)};
}

}  // namespace zoneroute
