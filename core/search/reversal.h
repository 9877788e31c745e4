#pragma once

#include <optional>

#include "core/search/movable.h"

namespace zoneroute {
namespace internal {

// Up to this many stops, a reversal is priced even if its two new arcs gain nothing.
inline constexpr int kShortSegment = 4;

// The whole gain, if there is one. It gives up once that seems out of reach.
template <Movable Path, typename Gain = Path::Gain>
std::optional<Gain> ReversalGain(const Path& route, int first, int second, int64_t& work) {
  const Gain removed = route.ArcAt(first) + route.ArcAt(second);
  Gain gain = removed - route.Arc(route.at(first), route.at(second)) -
              route.Arc(route.at(first + 1), route.at(second + 1));
  work += 2;
  const bool is_short = second - first <= kShortSegment;
  if (!is_short && gain <= Gain()) return std::nullopt;
  for (int cut = first + 1; cut < second; ++cut, ++work) {
    gain += route.ArcAt(cut) - route.Arc(route.at(cut + 1), route.at(cut));
    if (!is_short && gain + removed <= Gain()) return std::nullopt;
  }
  if (route.is_timed()) return route.TimeReversal(first, second, gain, work);
  return gain > Gain() ? std::optional(gain) : std::nullopt;
}

}  // namespace internal

// The 2-opt move: drives a segment that starts after `node` backwards, and ends it at a neighbour.
// Every arc inside is priced anew, since it may cost more the other way. The contract is that of
// TrySegmentExchange.
template <Movable Path, typename Space>
std::optional<typename Path::Gain> TryReversal(Path& route, Node node, Space& workspace) {
  const int first = route.position(node);
  for (const auto& [neighbour, arc] : workspace.neighbours.Of(node)) {
    if (Path::kReach == MoveReach::kQuick && arc >= route.ArcAt(first)) break;
    const int second = route.CutAfter(neighbour);
    if (second <= first + 1 || second == route.cut_count()) continue;
    if (second - first > internal::kShortSegment && arc >= route.ArcAt(first)) continue;
    if (const auto gain = internal::ReversalGain(route, first, second, workspace.work)) {
      for (const int cut : {first, second}) workspace.active.AddEndsOf(route, cut);
      route.Reverse(first, second);
      workspace.CountChange(route);
      return gain;
    }
  }
  return std::nullopt;
}

}  // namespace zoneroute
