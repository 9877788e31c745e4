#include "core/search/segment_exchange.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "absl/container/inlined_vector.h"

namespace zoneroute {
namespace {

constexpr int kMaxDepth = 3;

// Three cuts in the order in which they were chosen. The tail of each is joined to the head of the
// next, and the tail of the last to the head of the first.
using Cuts = std::array<int, 3>;

// Only cuts that follow each other around the route leave one path.
bool InCyclicOrder(int a, int b, int c) {
  return (a < b && b < c) || (b < c && c < a) || (c < a && a < b);
}

Cuts Sorted(Cuts cuts) {
  std::ranges::rotate(cuts, std::ranges::min_element(cuts));
  return cuts;
}

class ExchangeChain {
 public:
  ExchangeChain(Route& route, Workspace& workspace) : route_(route), workspace_(workspace) {}

  std::optional<Cost> Run(Node node) {
    const int max_depth = route_.timeline() != nullptr ? 1 : kMaxDepth;
    Cost credit;
    for (int depth = 1;; ++depth) {
      const std::optional<Step> step = FindStep(route_.position(node), credit);
      if (!step || (!step->gain.IsPositive() && depth == max_depth)) break;
      node = route_.at(step->cuts[2]);
      credit = step->gain;
      Apply(step->cuts);
      if (credit.IsPositive()) {
        for (const Node touched : touched_) workspace_.active.Add(touched);
        return credit;
      }
    }
    for (const auto& [first, second, third] : std::views::reverse(applied_)) {
      route_.Exchange(first, first + third - second, third);
    }
    return std::nullopt;
  }

 private:
  struct Step {
    Cuts cuts;
    Cost gain;  // Of the chain so far.
  };

  // The first exchange that leaves the chain with a gain, or else the best one to go on from.
  std::optional<Step> FindStep(int first, const Cost& credit) {
    std::optional<Step> best;
    Cost best_open_gain;
    AnyNextCut(first, credit, [&](int second, const Cost& gain_one) {
      return AnyNextCut(second, gain_one, [&](int third, const Cost& gain_two) {
        if (!InCyclicOrder(first, second, third)) return false;
        const Cuts cuts = {first, second, third};
        const Cost open_gain = gain_two + route_.ArcAt(third);
        const Cost gain = open_gain - route_.instance().Arc(route_.at(third), route_.at(first + 1));
        if (route_.timeline() != nullptr) {
          if (const std::optional<Cost> timed = WithLateness(cuts, gain)) best = Step{cuts, *timed};
          return best.has_value();
        }
        if (gain.IsPositive() || open_gain > best_open_gain) {
          best = Step{cuts, gain};
          best_open_gain = open_gain;
        }
        return gain.IsPositive();
      });
    });
    return best;
  }

  // Joins the tail of `cut` to each promising neighbour in turn. Gives `visit` the cut that this
  // needs and the gain so far, until it returns true.
  template <typename Visitor>
  bool AnyNextCut(int cut, const Cost& credit, Visitor visit) {
    const Node tail = route_.at(cut);
    const Cost freed = credit + route_.ArcAt(cut);
    for (const auto& [head, arc] : workspace_.neighbours.Of(tail)) {
      ++workspace_.work;
      const Cost gain = freed - arc;
      // A move that gains has a first cut from which every partial sum gains too. But on a late
      // route, saving time may gain whatever it does to the zones.
      if (!gain.IsPositive()) {
        if (!route_.is_late()) break;
        if (gain.travel <= 0) continue;
      }
      const int next = route_.CutBefore(head, tail);
      if (next != cut && !WasJoined(route_.at(next)) && visit(next, gain)) return true;
    }
    return false;
  }

  // The whole gain, if there is one.
  std::optional<Cost> WithLateness(const Cuts& cuts, Cost gain) {
    const Ticks allowed = LatenessAllowed(route_, gain);
    if (allowed < 0) return std::nullopt;
    const auto [first, second, third] = Sorted(cuts);
    Timeline::Walk walk(*route_.timeline(), first, allowed);
    const Ticks lateness =
        walk.Follow(second + 1, third).Follow(first + 1, second).FinishFrom(third + 1);
    workspace_.work += walk.steps();
    if (lateness > allowed) return std::nullopt;
    gain.lateness = route_.cost().lateness - lateness;
    return gain;
  }

  // Cutting an arc that the chain has just made would only undo it.
  bool WasJoined(Node tail) const { return std::ranges::find(joined_, tail) != joined_.end(); }

  void Apply(const Cuts& cuts) {
    joined_.insert(joined_.end(), {route_.at(cuts[0]), route_.at(cuts[1])});
    for (const int cut : cuts)
      touched_.insert(touched_.end(), {route_.at(cut), route_.at(cut + 1)});
    const auto [first, second, third] = applied_.emplace_back(Sorted(cuts));
    route_.Exchange(first, second, third);
    workspace_.CountChange(route_);
  }

  Route& route_;
  Workspace& workspace_;
  absl::InlinedVector<Cuts, kMaxDepth> applied_;
  absl::InlinedVector<Node, size_t{2} * kMaxDepth> joined_;
  absl::InlinedVector<Node, size_t{6} * kMaxDepth> touched_;
};

}  // namespace

std::optional<Cost> TrySegmentExchange(Route& route, Node node, Workspace& workspace) {
  return ExchangeChain(route, workspace).Run(node);
}

}  // namespace zoneroute
