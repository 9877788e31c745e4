#include "core/policy/decoding/decoding.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"

#include "core/base/random.h"

namespace zoneroute {
namespace {

using Extension = ZoneDecoder::Extension;

// This much lateness costs an order as much as being e times less likely.
constexpr double kLateSecondsPerNat = 30;

// The partial orders of one step, and their next choices.
class Frontier {
 public:
  Frontier(std::span<const DecodedOrder> orders, ZoneDecoder& decoder)
      : orders_(orders),
        decoder_(decoder),
        node_count_(decoder.node_count()),
        next_(decoder.NextLogProbabilities()) {}

  int rows() const { return Size(orders_); }
  const DecodedOrder& order(int row) const { return orders_[row]; }

  float LogProbability(Extension extension) const {
    return std::fmax(next_[extension.row * node_count_ + extension.node], kLeastLogProbability);
  }

  std::span<const int> OpenNodes(int row) const { return decoder_.OpenNodes(row); }

  // The first open node at which the probabilities so far reach `mark`, or else the last.
  int NodeAt(int row, float mark) const {
    for (const int node : OpenNodes(row)) {
      mark -= std::exp(LogProbability({row, node}));
      if (mark <= 0) return node;
    }
    return OpenNodes(row).back();
  }

 private:
  std::span<const DecodedOrder> orders_;
  const ZoneDecoder& decoder_;
  int node_count_;
  std::span<const float> next_;
};

std::vector<DecodedOrder> Decode(
    ZoneDecoder& decoder, absl::FunctionRef<std::vector<Extension>(const Frontier&)> choose) {
  decoder.Restart();
  std::vector<DecodedOrder> orders(1);
  for (int left = decoder.node_count() - 1; left > 0; --left) {
    const Frontier frontier(orders, decoder);
    const std::vector<Extension> chosen = choose(frontier);
    std::vector<DecodedOrder> longer;
    for (const Extension& extension : chosen) {
      DecodedOrder& order = longer.emplace_back(orders[extension.row]);
      order.nodes.push_back(extension.node);
      order.log_probabilities.push_back(frontier.LogProbability(extension));
      order.log_likelihood += order.log_probabilities.back();
    }
    orders = std::move(longer);
    if (left > 1) decoder.Extend(chosen);
  }
  return orders;
}

struct BeamCandidate {
  double merit = 0;
  Extension extension;
  ZoneClock::Reading reading;
};

std::vector<BeamCandidate> ListCandidates(const Frontier& frontier, const ZoneClock* clock,
                                          std::span<const ZoneClock::Reading> readings) {
  std::vector<BeamCandidate> candidates;
  for (int row = 0; row < frontier.rows(); ++row) {
    const DecodedOrder& order = frontier.order(row);
    const std::span<const int> open = frontier.OpenNodes(row);
    for (const int node : open) {
      BeamCandidate& candidate = candidates.emplace_back(
          order.log_likelihood + frontier.LogProbability({row, node}), Extension{row, node});
      if (clock == nullptr) continue;
      candidate.reading =
          clock->After(readings[row], order.nodes.empty() ? 0 : order.nodes.back(), node);
      const double lateness =
          candidate.reading.lateness + clock->LatenessAhead(candidate.reading, node, open);
      candidate.merit -= lateness / kLateSecondsPerNat;
    }
  }
  return candidates;
}

}  // namespace

Grid<float> SampleMarks(int steps, int count) {
  Random random(1);
  Grid<float> marks(steps, count);
  std::vector<int> strata = Sequence(count);
  for (int step = 0; step < steps; ++step) {
    random.Shuffle(strata);
    for (int sample = 0; sample < count; ++sample) {
      marks(step, sample) = static_cast<float>((strata[sample] + random.Unit()) / count);
    }
  }
  return marks;
}

std::vector<DecodedOrder> BeamSearch(ZoneDecoder& decoder, int width, const ZoneClock* clock) {
  std::vector<ZoneClock::Reading> readings = {clock != nullptr ? clock->Start()
                                                               : ZoneClock::Reading()};
  return Decode(decoder, [&](const Frontier& frontier) {
    std::vector<BeamCandidate> candidates = ListCandidates(frontier, clock, readings);
    const int kept = std::min(width, Size(candidates));
    std::ranges::partial_sort(candidates, candidates.begin() + kept, {},
                              [](const BeamCandidate& c) {
                                return std::tuple(-c.merit, c.extension.row, c.extension.node);
                              });
    std::vector<Extension> chosen;
    readings.clear();
    for (const BeamCandidate& candidate : std::span(candidates).first(kept)) {
      chosen.push_back(candidate.extension);
      readings.push_back(candidate.reading);
    }
    return chosen;
  });
}

std::vector<SampledOrder> SampleOrders(ZoneDecoder& decoder, int count) {
  const Grid<float> marks = SampleMarks(decoder.node_count() - 1, count);
  std::vector<int> row_of_sample(count);
  std::vector<DecodedOrder> orders = Decode(decoder, [&](const Frontier& frontier) {
    const std::span<const float> step_marks = marks.Row(Size(frontier.order(0).nodes));
    std::vector<Extension> chosen;
    for (int sample = 0; sample < count; ++sample) {
      int& row = row_of_sample[sample];
      const Extension own = {row, frontier.NodeAt(row, step_marks[sample])};
      row = static_cast<int>(std::ranges::find(chosen, own) - chosen.begin());
      if (row == Size(chosen)) chosen.push_back(own);
    }
    return chosen;
  });
  std::vector<SampledOrder> samples;
  samples.reserve(orders.size());
  for (DecodedOrder& order : orders) samples.push_back({std::move(order.nodes)});
  for (const int row : row_of_sample) ++samples[row].draws;
  return samples;
}

DecodedOrder ScoreOrder(ZoneDecoder& decoder, const NodeOrder& nodes) {
  const auto follow = [&](const Frontier& frontier) {
    return std::vector<Extension>{{0, nodes[frontier.order(0).nodes.size()]}};
  };
  return Decode(decoder, follow).front();
}

}  // namespace zoneroute
