#include "core/search/team/ruin.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace zoneroute {
namespace {

// Shares of all steps.
constexpr double kCrossShare = 0.25;
constexpr double kForceShare = 0.4;
constexpr double kWayShare = 0.2;          // Of those around a stop that needs a way.
constexpr double kCrossNearbyShare = 0.8;  // Of those that cross.
constexpr double kIdleShare = 0.5;         // Of those that force, and draw an idle van,
constexpr double kStrayShare = 0.03;       // or a busy one.

constexpr int kMostStrings = 3;
constexpr int kLongestString = 8;
constexpr int kMostForced = 5;

// Calls `visit` for `seed` and then the stops near it, until it returns true.
template <typename Visitor>
void AnyStopNear(Node seed, TeamWorkspace& workspace, Visitor visit) {
  if (visit(seed)) return;
  for (const auto& [node, arc] : workspace.neighbours.Of(seed)) {
    if (node < workspace.fleet.stop_count() && visit(node)) return;
  }
}

// The first van goes on with the second's stops after its cut, and the other way round.
void SwapTails(Roster& roster, int first, int first_cut, int second, int second_cut) {
  const auto take_tail = [&](int van, int cut) {
    const std::span<const Node> tail = roster.tour(van).stops().subspan(cut);
    std::vector<Node> taken(tail.begin(), tail.end());
    roster.Splice(van, cut, Size(taken), {});
    return taken;
  };
  const std::vector<Node> first_tail = take_tail(first, first_cut);
  roster.Splice(first, first_cut, 0, take_tail(second, second_cut));
  roster.Splice(second, second_cut, 0, first_tail);
}

// Mostly where two tours come close, and otherwise anywhere.
void CrossTours(Roster& roster, Node seed, TeamWorkspace& workspace) {
  Random& random = workspace.random;
  if (!random.Chance(kCrossNearbyShare)) {
    const int first = random.Below(roster.van_count());
    const int second = random.Other(first, roster.van_count());
    const int first_cut = random.Below(roster.tour(first).cut_count());
    SwapTails(roster, first, first_cut, second, random.Below(roster.tour(second).cut_count()));
    return;
  }
  int first = Roster::kNobody;
  int first_cut = 0;
  AnyStopNear(seed, workspace, [&](Node stop) {
    const int van = roster.van_of(stop);
    if (van == Roster::kNobody || van == first) return false;
    const int position = roster.tour(van).position(stop);
    if (first == Roster::kNobody) {
      first = van;
      first_cut = position;
      return false;
    }
    SwapTails(roster, first, first_cut, van, position - 1);
    return true;
  });
}

void RemoveStringAround(Roster& roster, int van, int position, Random& random) {
  const int stops = roster.tour(van).stop_count();
  const int count = random.Between(1, std::min(kLongestString, stops));
  const int cut = std::clamp(position - 1 - random.Below(count), 0, stops - count);
  roster.Splice(van, cut, count, {});
}

void RemoveStrings(Roster& roster, Node seed, TeamWorkspace& workspace) {
  Random& random = workspace.random;
  const int wanted = random.Between(1, std::min(kMostStrings, roster.van_count()));
  absl::InlinedVector<int, kMostStrings> ruined;
  AnyStopNear(seed, workspace, [&](Node stop) {
    const int van = roster.van_of(stop);
    if (van == Roster::kNobody || std::ranges::count(ruined, van) > 0) return false;
    RemoveStringAround(roster, van, roster.tour(van).position(stop), random);
    ruined.push_back(van);
    return Size(ruined) == wanted;
  });
  if (!ruined.empty()) return;
  // No tour comes near, so any one must make room.
  const int van = random.Below(roster.van_count());
  roster.Touch(van);
  if (const int stops = roster.tour(van).stop_count(); stops > 0) {
    RemoveStringAround(roster, van, random.Between(1, stops), random);
  }
}

// Into one of `vans`, where it adds and overruns least.
void ForceIn(Roster& roster, Node stop, std::span<const int> vans, TeamWorkspace& workspace) {
  Ticks least = std::numeric_limits<Ticks>::max();
  int best_van = 0;
  int best_cut = 0;
  for (const int van : vans) {
    const Tour& tour = roster.tour(van);
    workspace.work += tour.cut_count();
    for (int cut = 0; cut < tour.cut_count(); ++cut) {
      const Ticks added = tour.AddedBy(stop, cut);
      if (added >= least) continue;
      const Ticks cost = added + tour.OverrunWith(stop, cut);
      if (cost >= least) continue;
      least = cost;
      best_van = van;
      best_cut = cut;
    }
  }
  roster.Splice(best_van, best_cut, 0, {&stop, 1});
}

// Of the vans like `model`: an idle one, or else any.
int PickVanLike(const Roster& roster, int model, Random& random) {
  std::vector<int> alike = Sequence(roster.van_count());
  std::erase_if(alike, [&](int van) { return roster.tour(van).van() != roster.tour(model).van(); });
  const auto idle =
      std::ranges::find(alike, 0, [&](int van) { return roster.tour(van).stop_count(); });
  return idle != alike.end() ? *idle : alike[random.Below(Size(alike))];
}

}  // namespace

void Ruin(Roster& roster, TeamWorkspace& workspace) {
  Random& random = workspace.random;
  const Node seed = workspace.servable[random.Below(Size(workspace.servable))];
  const Prospect& prospect = workspace.prospects[seed];
  if (!prospect.way.empty() && roster.van_of(seed) == Roster::kNobody && random.Chance(kWayShare)) {
    roster.Assign(PickVanLike(roster, prospect.vehicle, random), prospect.way);
    return;
  }

  if (roster.van_count() > 1 && random.Chance(kCrossShare)) CrossTours(roster, seed, workspace);
  RemoveStrings(roster, seed, workspace);
  if (!random.Chance(kForceShare)) return;
  // Mostly into the tours that have room now. But an idle van may need two stops at once to gain.
  const int stranger = random.Below(roster.van_count());
  const bool stray =
      random.Chance(roster.tour(stranger).stop_count() == 0 ? kIdleShare : kStrayShare);
  const std::span<const int> vans = stray ? std::span(&stranger, 1) : roster.touched();
  int wanted = random.Between(1, kMostForced);
  AnyStopNear(seed, workspace, [&](Node stop) {
    if (roster.van_of(stop) != Roster::kNobody) return false;
    ForceIn(roster, stop, vans, workspace);
    return --wanted == 0;
  });
}

}  // namespace zoneroute
