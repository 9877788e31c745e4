#pragma once

#include <optional>

#include "absl/log/absl_check.h"

#include "core/search/path/path.h"

namespace zoneroute {

// A move is a function of a path, a node on it and a workspace. It starts by cutting the arc that
// leaves the node. It either improves the path, activates the nodes that it touched and returns the
// gain, or leaves all as it was. Routes and fleets share the moves, and each brings its own
// workspace, with `neighbours`, `active`, `work` and `CountChange`.
//
// Beyond what a Path needs, the moves ask these of a pricing:
//   kIsThorough          whether to try new arcs that are longer than the one that is cut;
//   gains_from_chains()  whether to chain exchanges on a path that is not timed;
//   SameLocation(a, b)   whether two stops belong together.

#ifdef ZONEROUTE_CHECKED
inline constexpr bool kRecountsGains = true;
#else
inline constexpr bool kRecountsGains = false;
#endif

// Tries a move. A checked build recounts the path, and aborts unless the gain was the true one.
template <auto Move, typename P, typename Space>
bool Try(Path<P>& path, Node node, Space& workspace) {
  const Cost before = kRecountsGains ? path.cost() : Cost();
  const std::optional<Cost> gain = Move(path, node, workspace);
  if constexpr (kRecountsGains) {
    ABSL_CHECK(before - path.cost() == gain.value_or(Cost()));
    ABSL_CHECK(!gain || (*gain > Cost() && path.cost() == path.Recount()));
  }
  return gain.has_value();
}

// Whether a change to a timed path is worth timing. Quick moves leave lateness to ejection.
template <typename P>
bool WorthTiming(const Path<P>& path, const typename P::Arc& arc_gain) {
  return arc_gain > typename P::Arc() || path.pays_for_waiting() ||
         (P::kIsThorough && path.is_late());
}

// A *run* is a row of stops at one location. These two give the cut before and after the run that
// holds `node`, and are negative if it is not on the path.

template <typename P>
int CutBeforeRun(const Path<P>& path, Node node) {
  int cut = path.position(node) - 1;
  while (cut > 0 && path.pricing().SameLocation(path.at(cut), node)) --cut;
  return cut;
}

template <typename P>
int CutAfterRun(const Path<P>& path, Node node) {
  int cut = path.position(node);
  while (cut >= 0 && cut < path.cut_count() && path.pricing().SameLocation(node, path.at(cut + 1)))
    ++cut;
  return cut;
}

}  // namespace zoneroute
