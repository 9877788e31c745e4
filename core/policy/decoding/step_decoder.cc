#include "core/policy/decoding/step_decoder.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/ranges.h"
#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

using Floats = std::span<const float>;

template <typename Table>
auto RowOf(Table& table, size_t row, size_t width) {
  return std::span(table).subspan(row * width, width);
}

void Append(Floats values, std::vector<float>& table) {
  table.insert(table.end(), values.begin(), values.end());
}

ZR_VECTORISED void AddScaled(Floats values, float factor, std::span<float> sums) {
  for (size_t at = 0; at < sums.size(); ++at) sums[at] += factor * values[at];
}

ZR_VECTORISED void AddAndRectify(Floats first, Floats second, std::span<float> sums) {
  for (size_t at = 0; at < sums.size(); ++at) {
    sums[at] = std::max(sums[at] + first[at] + second[at], 0.0F);
  }
}

ZR_VECTORISED void Rectify(std::span<float> values) {
  for (float& value : values) value = std::max(value, 0.0F);
}

// Turns one node's sum of summands into what the network reads of it.
ZR_VECTORISED void DescribeOutlook(Floats sums, std::span<float> described) {
  const size_t half = (sums.size() - kOutlookCounts) / 2;
  const Floats counts = sums.last(kOutlookCounts);
  for (size_t count = 0; count < kOutlookCounts; ++count) {
    described[2 * half + count] = 1 / (counts[count] + 1);
    described[2 * half + kOutlookCounts + count] = std::min(counts[count], 1.0F);
  }
  for (size_t part = 0; part < 2; ++part) {
    const float share = described[2 * half + part];
    for (size_t at = part * half; at < (part + 1) * half; ++at) described[at] = sums[at] * share;
  }
}

float Sigmoid(float value) { return 1 / (1 + std::exp(-value)); }

// Torch's GRU. Each of the two sums holds the reset, update and new gates in turn.
void UpdateMemory(Floats of_input, Floats of_memory, std::span<float> memory) {
  const size_t width = memory.size();
  for (size_t at = 0; at < width; ++at) {
    const float reset = Sigmoid(of_input[at] + of_memory[at]);
    const float update = Sigmoid(of_input[width + at] + of_memory[width + at]);
    const float sum = of_input[2 * width + at] + reset * of_memory[2 * width + at];
    const float fresh = 2 * Sigmoid(2 * sum) - 1;
    memory[at] = fresh + update * (memory[at] - fresh);
  }
}

float LogSumExp(Floats values) {
  const float most = std::ranges::max(values);
  float sum = 0;
  for (const float value : values) sum += std::exp(value - most);
  return most + std::log(sum);
}

class StepDecoder final : public ZoneDecoder {
 public:
  StepDecoder(std::shared_ptr<const StepLayers> layers, StepTables tables)
      : layers_(std::move(layers)),
        tables_(std::move(tables)),
        size_(tables_.node_count),
        node_width_(tables_.nodes.size() / size_),
        pair_width_(tables_.pairs.size() / size_ / size_),
        summand_width_(pair_width_ + kOutlookCounts),
        outlook_width_(size_ * summand_width_),
        start_{.current = {0},
               .open = Sequence(tables_.node_count - 1, 1),
               .memory = std::vector<float>(node_width_),
               .outlook = std::vector<float>(outlook_width_)} {
    for (const int node : start_.open) {
      AddScaled(RowOf(tables_.summands, node, outlook_width_), 1, start_.outlook);
    }
    AppendStep(0, 0);
    Remember(start_.memory);
    rows_ = start_;
  }

  int node_count() const override { return tables_.node_count; }

  void Restart() override { rows_ = start_; }

  void Extend(std::span<const Extension> extensions) override {
    std::swap(rows_, last_rows_);
    rows_.Clear();
    input_.clear();
    for (const auto [row, node] : extensions) {
      rows_.current.push_back(node);
      std::ranges::remove_copy(last_rows_.OpenIn(row), std::back_inserter(rows_.open), node);
      Append(RowOf(last_rows_.memory, row, node_width_), rows_.memory);
      Append(RowOf(last_rows_.outlook, row, outlook_width_), rows_.outlook);
      AddScaled(RowOf(tables_.summands, node, outlook_width_), -1,
                std::span(rows_.outlook).last(outlook_width_));
      AppendStep(last_rows_.current[row], node);
    }
    Remember(rows_.memory);
  }

  std::span<const int> OpenNodes(int row) const override { return rows_.OpenIn(row); }

  Floats NextLogProbabilities() override {
    FindContexts();
    next_.resize(rows_.current.size() * size_);
    for (int row = 0; row < Size(rows_.current); ++row) ScoreOpenNodes(row);
    return next_;
  }

 private:
  // Partial orders of one length. Each table has a row for each.
  struct Rows {
    std::span<const int> OpenIn(int row) const {
      return RowOf(open, row, open.size() / current.size());
    }
    void Clear() {
      current.clear();
      open.clear();
      memory.clear();
      outlook.clear();
    }

    std::vector<int> current;
    std::vector<int> open;
    std::vector<float> memory;
    std::vector<float> outlook;
  };

  void AppendStep(int from, int to) {
    Append(RowOf(tables_.nodes, to, node_width_), input_);
    Append(RowOf(tables_.pairs, from * size_ + to, pair_width_), input_);
  }

  // Folds each of the appended steps into its row of `memory`.
  void Remember(std::vector<float>& memory) {
    layers_->memory_input.Apply(input_, input_gates_);
    layers_->memory_hidden.Apply(memory, memory_gates_);
    for (size_t row = 0; row < memory.size() / node_width_; ++row) {
      UpdateMemory(RowOf(input_gates_, row, 3 * node_width_),
                   RowOf(memory_gates_, row, 3 * node_width_), RowOf(memory, row, node_width_));
    }
  }

  Floats OutlookOf(int row, int node) const {
    return RowOf(rows_.outlook, row * size_ + node, summand_width_);
  }

  void FindContexts() {
    const size_t width = layers_->context_in.inputs();
    input_.resize(rows_.current.size() * width);
    for (int row = 0; row < Size(rows_.current); ++row) {
      const std::span<float> input = RowOf(input_, row, width);
      std::ranges::copy(RowOf(rows_.memory, row, node_width_), input.begin());
      DescribeOutlook(OutlookOf(row, rows_.current[row]), input.subspan(node_width_));
    }
    layers_->context_in.Apply(input_, contexts_);
  }

  void ScoreOpenNodes(int row) {
    const std::span<const int> open = rows_.OpenIn(row);
    const size_t width = layers_->outlook_in.inputs();
    input_.resize(open.size() * width);
    for (size_t at = 0; at < open.size(); ++at) {
      DescribeOutlook(OutlookOf(row, open[at]), RowOf(input_, at, width));
    }
    layers_->outlook_in.Apply(input_, hidden_);
    for (size_t at = 0; at < open.size(); ++at) {
      AddAndRectify(RowOf(tables_.legs, rows_.current[row] * size_ + open[at], node_width_),
                    RowOf(contexts_, row, node_width_), RowOf(hidden_, at, node_width_));
    }
    layers_->score_hidden.Apply(hidden_, narrowed_);
    Rectify(narrowed_);
    layers_->score_out.Apply(narrowed_, scores_);
    const float total = LogSumExp(scores_);
    for (size_t at = 0; at < open.size(); ++at) next_[row * size_ + open[at]] = scores_[at] - total;
  }

  std::shared_ptr<const StepLayers> layers_;
  StepTables tables_;
  size_t size_;
  size_t node_width_;
  size_t pair_width_;
  size_t summand_width_;
  size_t outlook_width_;
  Rows start_;
  Rows rows_;
  // Scratch space, kept so that a step seldom allocates.
  Rows last_rows_;
  std::vector<float> input_, input_gates_, memory_gates_, contexts_, hidden_, narrowed_, scores_;
  std::vector<float> next_;
};

}  // namespace

std::unique_ptr<ZoneDecoder> MakeStepDecoder(std::shared_ptr<const StepLayers> layers,
                                             StepTables tables) {
  return std::make_unique<StepDecoder>(std::move(layers), std::move(tables));
}

}  // namespace zoneroute
