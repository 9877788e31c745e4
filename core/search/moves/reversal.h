#pragma once

#include <optional>

#include "core/search/moves/move.h"

namespace zoneroute {
namespace internal {

// Up to this many stops, a reversal is priced even if its two new arcs gain nothing.
inline constexpr int kShortSegment = 4;

// The whole gain, if there is one. It gives up once that seems out of reach.
template <typename P>
std::optional<Cost> ReversalGain(const Path<P>& path, int first, int second, int64_t& work) {
  using Arc = P::Arc;
  const Arc removed = path.ArcAt(first) + path.ArcAt(second);
  Arc gain = removed - path.Price(path.at(first), path.at(second)) -
             path.Price(path.at(first + 1), path.at(second + 1));
  work += 2;
  const bool is_short = second - first <= kShortSegment;
  if (!is_short && gain <= Arc()) return std::nullopt;
  for (int cut = first + 1; cut < second; ++cut, ++work) {
    gain += path.ArcAt(cut) - path.Price(path.at(cut + 1), path.at(cut));
    if (!is_short && gain + removed <= Arc()) return std::nullopt;
  }
  if (!path.is_timed()) return gain > Arc() ? std::optional(ToCost(gain)) : std::nullopt;
  if (!WorthTiming(path, gain)) return std::nullopt;
  return path.GainOf(first, gain, work, [&](Timeline::Walk& walk) {
    for (int position = second; position > first && !walk.exceeded(); --position) {
      walk.Visit(path.at(position));
    }
    return walk.FinishFrom(second + 1);
  });
}

}  // namespace internal

// The 2-opt move of Croes (1958): drives a segment that starts after `node` backwards, and ends it
// at a neighbour. Every arc inside is priced anew, since it may cost more the other way.
template <typename P, typename Space>
std::optional<Cost> Reversal(Path<P>& path, Node node, Space& workspace) {
  const int first = path.position(node);
  for (const auto& [neighbour, arc] : workspace.neighbours.Of(node)) {
    if (!P::kIsThorough && arc >= path.ArcAt(first)) break;
    const int second = CutAfterRun(path, neighbour);
    if (second <= first + 1 || second == path.cut_count()) continue;
    if (second - first > internal::kShortSegment && arc >= path.ArcAt(first)) continue;
    if (const auto gain = internal::ReversalGain(path, first, second, workspace.work)) {
      for (const int cut : {first, second}) workspace.active.AddEndsOf(path, cut);
      path.Reverse(first, second);
      workspace.CountChange(path);
      return gain;
    }
  }
  return std::nullopt;
}

}  // namespace zoneroute
