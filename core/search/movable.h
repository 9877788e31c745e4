#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>

#include "core/search/cost.h"
#include "core/search/node.h"

namespace zoneroute {

// Three cuts of a path. Cut `p` is the arc from position p to p + 1.
using Cuts = std::array<int, 3>;

// A search that rebuilds its paths all the time gains more from quick moves: they try
// only new arcs that are shorter than the one that they cut.
enum class MoveReach : bool { kQuick, kThorough };

// What the in-route moves need of a path, so that a single vehicle's Route and a fleet's Tour share
// them, each with its own kind of cost. Their second argument is a workspace like Workspace.
template <typename Path>
concept Movable =
    requires(Path& path, Node node, int cut, Cuts sorted, Path::Gain gain, int64_t& work) {
      { Path::kReach } -> std::convertible_to<MoveReach>;
      { path.gains_from_chains() } -> std::same_as<bool>;  // Never where it is timed.
      { path.at(cut) } -> std::same_as<Node>;
      { path.position(node) } -> std::same_as<int>;
      { path.cut_count() } -> std::same_as<int>;
      { path.ArcAt(cut) - path.Arc(node, node) } -> std::same_as<typename Path::Gain>;
      // Where to cut in order to arrive at a node, or to leave it. Negative if it is not on the
      // path.
      { path.CutBefore(node, node) } -> std::same_as<int>;
      { path.CutAfter(node) } -> std::same_as<int>;

      // Where a path is timed, it has the last word on a move. Given the gain on the arcs, it
      // answers with the whole gain if there is one, and adds its effort to `work`.
      { path.is_timed() && path.is_late() } -> std::same_as<bool>;
      { path.TimeExchange(sorted, gain, work) } -> std::same_as<std::optional<typename Path::Gain>>;
      {
        path.TimeReversal(cut, cut, gain, work)
      } -> std::same_as<std::optional<typename Path::Gain>>;

      path.Exchange(cut, cut, cut);  // Swaps the two segments between three ascending cuts.
      path.Reverse(cut, cut);        // Reverses the segment between two.
    };

}  // namespace zoneroute
