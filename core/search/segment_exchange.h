#pragma once

#include <algorithm>
#include <optional>
#include <ranges>

#include "absl/container/inlined_vector.h"

#include "core/search/movable.h"

namespace zoneroute {
namespace internal {

inline constexpr int kMaxDepth = 3;

// Only cuts that follow each other around the route leave one path.
inline bool InCyclicOrder(int a, int b, int c) {
  return (a < b && b < c) || (b < c && c < a) || (c < a && a < b);
}

inline Cuts Sorted(Cuts cuts) {
  std::ranges::rotate(cuts, std::ranges::min_element(cuts));
  return cuts;
}

template <Movable Path, typename Space>
class ExchangeChain {
 public:
  using Gain = Path::Gain;

  ExchangeChain(Path& route, Space& workspace) : route_(route), workspace_(workspace) {}

  std::optional<Gain> Run(Node node) {
    const int max_depth = route_.gains_from_chains() ? kMaxDepth : 1;
    Gain credit{};
    for (int depth = 1;; ++depth) {
      const std::optional<Step> step = FindStep(route_.position(node), credit);
      if (!step || (step->gain <= Gain() && depth == max_depth)) break;
      node = route_.at(step->cuts[2]);
      credit = step->gain;
      Apply(step->cuts);
      if (credit > Gain()) {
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
    // In the order in which they were chosen. The tail of each is joined to the head of the next,
    // and the tail of the last to the head of the first.
    Cuts cuts;
    Gain gain;  // Of the chain so far.
  };

  // The first exchange that leaves the chain with a gain, or else the best one to go on from.
  std::optional<Step> FindStep(int first, const Gain& credit) {
    std::optional<Step> best;
    Gain best_open_gain{};
    AnyNextCut(first, credit, [&](int second, const Gain& gain_one) {
      return AnyNextCut(second, gain_one, [&](int third, const Gain& gain_two) {
        if (!InCyclicOrder(first, second, third)) return false;
        const Cuts cuts = {first, second, third};
        const Gain open_gain = gain_two + route_.ArcAt(third);
        const Gain gain = open_gain - route_.Arc(route_.at(third), route_.at(first + 1));
        if (route_.is_timed()) {
          const auto timed = route_.TimeExchange(Sorted(cuts), gain, workspace_.work);
          if (timed) best = Step{cuts, *timed};
          return best.has_value();
        }
        if (gain > Gain() || open_gain > best_open_gain) {
          best = Step{cuts, gain};
          best_open_gain = open_gain;
        }
        return gain > Gain();
      });
    });
    return best;
  }

  // Joins the tail of `cut` to each promising neighbour in turn. Gives `visit` the cut that this
  // needs and the gain so far, until it returns true.
  template <typename Visitor>
  bool AnyNextCut(int cut, const Gain& credit, Visitor visit) {
    const Node tail = route_.at(cut);
    const Gain freed = credit + route_.ArcAt(cut);
    for (const auto& [head, arc] : workspace_.neighbours.Of(tail)) {
      ++workspace_.work;
      const Gain gain = freed - arc;
      // A move that gains has a first cut from which every partial sum gains too. But on a late
      // route, saving time may gain whatever it does to the zones.
      if (gain <= Gain()) {
        if (!route_.is_late()) break;
        if (TravelOf(gain) <= 0) continue;
      }
      const int next = route_.CutBefore(head, tail);
      if (next >= 0 && next != cut && !WasJoined(route_.at(next)) && visit(next, gain)) return true;
    }
    return false;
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

  Path& route_;
  Space& workspace_;
  absl::InlinedVector<Cuts, kMaxDepth> applied_;
  absl::InlinedVector<Node, size_t{2} * kMaxDepth> joined_;
  absl::InlinedVector<Node, size_t{6} * kMaxDepth> touched_;
};

}  // namespace internal

// The 3-opt move that keeps every segment's direction, and so is exact on asymmetric matrices: cut
// three arcs, and swap the two segments between them. Or-opt is the case where one is short.
//
// Where no single exchange gains, on a path that gains from chains, it applies the most promising
// one anyway and goes on from the arc that closed it, a few levels deep, as Lin and Kernighan do.
//
// Like every move, it starts by cutting the arc that leaves `node`. It either improves `route`,
// activates the nodes that it touched and returns the gain, or leaves all as it was.
template <Movable Path, typename Space>
std::optional<typename Path::Gain> TrySegmentExchange(Path& route, Node node, Space& workspace) {
  return internal::ExchangeChain<Path, Space>(route, workspace).Run(node);
}

}  // namespace zoneroute
