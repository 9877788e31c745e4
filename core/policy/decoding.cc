#include "core/policy/decoding.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"

namespace zoneroute {
namespace {

using Extension = ZoneDecoder::Extension;

// This much lateness costs an order as much as being e times less likely.
constexpr double kLateSecondsPerNat = 30;

// The partial orders of one step, and their next choices.
class Frontier {
 public:
  Frontier(std::span<const DecodedOrder> orders, ZoneDecoder& decoder)
      : orders_(orders), node_count_(decoder.node_count()), next_(decoder.NextLogProbabilities()) {}

  int rows() const { return Size(orders_); }
  const DecodedOrder& order(int row) const { return orders_[row]; }

  // Finite for an open node, even if the network's own number is not.
  double LogProbability(Extension extension) const {
    return std::fmax(next_[extension.row * node_count_ + extension.node], -1e6F);
  }

  std::vector<int> OpenNodes(int row) const {
    std::vector<int> open = Sequence(node_count_);
    for (const int node : orders_[row].nodes) open[node] = 0;
    std::erase(open, 0);
    return open;
  }

 private:
  std::span<const DecodedOrder> orders_;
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
    const std::vector<int> open = frontier.OpenNodes(row);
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

std::vector<SampledOrder> SampleOrders(ZoneDecoder& decoder, int count, Random& random) {
  std::vector<int> draws = {count};  // By row.
  std::vector<DecodedOrder> orders = Decode(decoder, [&](const Frontier& frontier) {
    std::vector<Extension> chosen;
    const std::vector<int> to_spread = std::exchange(draws, {});
    for (int row = 0; row < frontier.rows(); ++row) {
      const std::vector<int> open = frontier.OpenNodes(row);
      double due = random.Unit();
      int given = 0;
      for (const int node : open) {
        due += to_spread[row] * std::exp(frontier.LogProbability({row, node}));
        const int total =
            node == open.back() ? to_spread[row] : std::min(static_cast<int>(due), to_spread[row]);
        if (total == given) continue;
        chosen.push_back({row, node});
        draws.push_back(total - std::exchange(given, total));
      }
    }
    return chosen;
  });
  std::vector<SampledOrder> samples;
  samples.reserve(orders.size());
  for (int row = 0; row < Size(orders); ++row)
    samples.push_back({std::move(orders[row].nodes), draws[row]});
  return samples;
}

DecodedOrder ScoreOrder(ZoneDecoder& decoder, const NodeOrder& nodes) {
  const auto follow = [&](const Frontier& frontier) {
    return std::vector<Extension>{{0, nodes[frontier.order(0).nodes.size()]}};
  };
  return Decode(decoder, follow).front();
}

}  // namespace zoneroute
