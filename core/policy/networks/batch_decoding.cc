#include "core/policy/networks/batch_decoding.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/policy/features/graphs_by_size.h"

namespace zoneroute {
namespace {

constexpr float kImpossible = -std::numeric_limits<float>::infinity();

// In shapes: B graphs of N nodes, with K partial orders each: W in its beam, and then S samples.

// The choices of every step, on the host. Each table has a line for each step of each graph.
struct Trace {
  int64_t LineOf(int step, int graph) const { return first_lines[step] + graph; }

  std::vector<int64_t> first_lines;  // By step.
  Tensor rows;                       // [lines, K]: the order that was continued,
  Tensor nodes;                      // [lines, K]: and with what.
  Tensor totals;  // [lines, W]: the log-likelihood so far, or kImpossible for a spare row.
};

// [B, S], from [B, S, N] log-probabilities and [S, 1] marks. Always an open node, however the
// device rounds its sums.
Tensor Draw(const Tensor& next, const Tensor& closed, const Tensor& marks) {
  return (marks - next.exp().cumsum(2)).relu_().masked_fill_(closed, 2).argmin(2);
}

Trace RunSteps(ZoneNetwork& network, Device device, const GraphsBySize& batch,
               DecodingEffort effort) {
  const std::vector<const Features*>& graphs = batch.graphs();
  const int64_t width = effort.beam_width;
  const int64_t count = width + effort.sample_count;
  const int size = graphs.front()->size();
  const Grid<float> host_marks = SampleMarks(size - 1, effort.sample_count);
  const Tensor marks = ViewOf(host_marks, {size - 1, effort.sample_count, 1}).to(ToTorch(device));
  const Tensor sample_rows = torch::arange(width, count, marks.device());

  const std::unique_ptr<BatchDecoder> decoder = network.StartBatch(graphs, device, count);
  // Every order starts empty, so only the first of the beam's counts.
  Tensor total = torch::full({Size(graphs), width}, kImpossible, marks.options());
  total.select(1, 0).zero_();
  std::vector<int64_t> first_lines = {0};
  std::vector<Tensor> rows;
  std::vector<Tensor> nodes;
  std::vector<Tensor> totals;
  for (int step = 0;; ++step) {
    const Tensor closed = ~decoder->open();
    const Tensor next = decoder->NextLogProbabilities()
                            .nan_to_num_(kLeastLogProbability)
                            .clamp_min_(kLeastLogProbability)
                            .masked_fill_(closed, kImpossible);
    const auto [merits, best] =
        (total.unsqueeze(2) + next.slice(1, 0, width)).flatten(1).topk(width);
    const Tensor drawn = Draw(next.slice(1, width), closed.slice(1, width), marks[step]);
    totals.push_back(merits);
    rows.push_back(torch::cat({best.floor_divide(size), sample_rows.expand_as(drawn)}, 1));
    nodes.push_back(torch::cat({best.remainder(size), drawn}, 1));
    first_lines.push_back(first_lines.back() + total.size(0));

    const int64_t left = batch.UnfinishedAfter(step + 1);
    if (left == 0) break;
    total = merits.slice(0, 0, left);
    decoder->Extend(rows.back().slice(0, 0, left), nodes.back().slice(0, 0, left));
  }
  return {std::move(first_lines), torch::cat(rows).cpu(), torch::cat(nodes).cpu(),
          torch::cat(totals).cpu()};
}

std::vector<DecodedOrder> ReadBeam(const Trace& trace, int graph, int zone_count) {
  const auto rows = trace.rows.accessor<int64_t, 2>();
  const auto nodes = trace.nodes.accessor<int64_t, 2>();
  const auto totals = trace.totals.accessor<float, 2>();
  const auto last = totals[trace.LineOf(zone_count - 1, graph)];
  std::vector<DecodedOrder> beam;
  for (int rank = 0; rank < last.size(0) && last[rank] != kImpossible; ++rank) {
    DecodedOrder order = {NodeOrder(zone_count), std::vector<double>(zone_count), last[rank]};
    int64_t row = rank;
    for (int step = zone_count - 1; step >= 0; --step) {
      const int64_t line = trace.LineOf(step, graph);
      const int64_t parent = rows[line][row];
      const float before = step > 0 ? totals[trace.LineOf(step - 1, graph)][parent] : 0;
      order.nodes[step] = static_cast<int>(nodes[line][row]);
      order.log_probabilities[step] = totals[line][row] - before;
      row = parent;
    }
    beam.push_back(std::move(order));
  }
  return beam;
}

std::vector<SampledOrder> ReadSamples(const Trace& trace, int graph, int zone_count) {
  const auto nodes = trace.nodes.accessor<int64_t, 2>();
  std::vector<SampledOrder> samples;
  NodeOrder order(zone_count);
  for (int64_t row = trace.totals.size(1); row < nodes.size(1); ++row) {
    for (int step = 0; step < zone_count; ++step) {
      order[step] = static_cast<int>(nodes[trace.LineOf(step, graph)][row]);
    }
    const auto same = std::ranges::find(samples, order, &SampledOrder::nodes);
    ++(same == samples.end() ? samples.emplace_back(SampledOrder{order}) : *same).draws;
  }
  return samples;
}

}  // namespace

std::vector<ZoneOpinion> DecodeBatch(ZoneNetwork& network, Device device,
                                     std::span<const Features* const> graphs,
                                     DecodingEffort effort) {
  const GraphsBySize batch(graphs);
  const Trace trace = RunSteps(network, device, batch, effort);
  std::vector<ZoneOpinion> opinions(graphs.size());
  for (int graph = 0; graph < Size(graphs); ++graph) {
    const int zone_count = batch.zone_count(graph);
    opinions[batch.indices()[graph]] = {ReadBeam(trace, graph, zone_count),
                                        ReadSamples(trace, graph, zone_count)};
  }
  return opinions;
}

}  // namespace zoneroute
