#include "core/search/reversal.h"

namespace zoneroute {
namespace {

// Up to this many stops, a reversal is priced even if its two new arcs gain nothing.
constexpr int kShortSegment = 4;

// The gain on the arcs, or nothing once it seems out of reach.
std::optional<Cost> ArcGain(const Route& route, int first, int second, Workspace& workspace) {
  const Instance& instance = route.instance();
  const Cost removed = route.ArcAt(first) + route.ArcAt(second);
  Cost gain = removed - instance.Arc(route.at(first), route.at(second)) -
              instance.Arc(route.at(first + 1), route.at(second + 1));
  workspace.work += 2;
  const bool is_short = second - first <= kShortSegment;
  if (!is_short && !gain.IsPositive()) return std::nullopt;
  for (int cut = first + 1; cut < second; ++cut, ++workspace.work) {
    gain += route.ArcAt(cut) - instance.Arc(route.at(cut + 1), route.at(cut));
    if (!is_short && !(gain + removed).IsPositive()) return std::nullopt;
  }
  return gain;
}

std::optional<Cost> Gain(const Route& route, int first, int second, Workspace& workspace) {
  std::optional<Cost> gain = ArcGain(route, first, second, workspace);
  if (!gain) return std::nullopt;
  const Ticks allowed = LatenessAllowed(route, *gain);
  if (allowed < 0) return std::nullopt;
  if (route.timeline() == nullptr) return gain;

  Timeline::Walk walk(*route.timeline(), first, allowed);
  for (int position = second; position > first && !walk.exceeded(); --position) {
    walk.Visit(route.at(position));
  }
  const Ticks lateness = walk.FinishFrom(second + 1);
  workspace.work += walk.steps();
  if (lateness > allowed) return std::nullopt;
  gain->lateness = route.cost().lateness - lateness;
  return gain;
}

}  // namespace

std::optional<Cost> TryReversal(Route& route, Node node, Workspace& workspace) {
  const int first = route.position(node);
  for (const auto& [neighbour, arc] : workspace.neighbours.Of(node)) {
    int second = route.position(neighbour);
    while (second < route.cut_count() && route.ArcAt(second).location_changes == 0) ++second;
    if (second <= first + 1 || second == route.cut_count()) continue;
    if (second - first > kShortSegment && arc >= route.ArcAt(first)) continue;
    if (const std::optional<Cost> gain = Gain(route, first, second, workspace)) {
      for (const int cut : {first, second}) workspace.active.AddEndsOf(route, cut);
      route.Reverse(first, second);
      workspace.CountChange(route);
      return gain;
    }
  }
  return std::nullopt;
}

}  // namespace zoneroute
