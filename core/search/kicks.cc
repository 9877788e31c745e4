#include "core/search/kicks.h"

#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"

#include "core/search/relocation.h"

namespace zoneroute {
namespace {

constexpr int kLongestSegment = 30;
constexpr int kMostReinserted = 10;

// Up to four ascending cuts for which `can_cut` holds, a few such cuts apart.
template <typename Predicate>
absl::InlinedVector<int, 4> PickCuts(const Route& route, Random& random, Predicate can_cut) {
  const int count = route.cut_count();
  const int longest = random.Between(1, kLongestSegment);
  absl::InlinedVector<int, 4> cuts;
  int to_pass = 0;
  for (int step = 0, cut = random.Below(count); step < count && cuts.size() < 4; ++step) {
    if (can_cut(cut) && to_pass-- == 0) {
      cuts.push_back(cut);
      to_pass = random.Below(longest);
    }
    if (++cut == count) cut = 0;
  }
  std::ranges::sort(cuts);
  return cuts;
}

// A stop's position: often one that is late or beside a bad arc, where there are any.
int PickTrouble(const Route& route, Random& random) {
  const int anywhere = random.Between(1, route.cut_count() - 1);
  if (random.Chance(0.5)) return anywhere;
  std::vector<int> troubled;
  for (int position = 1; position < route.cut_count(); ++position) {
    const Cost arcs = route.ArcAt(position - 1) + route.ArcAt(position);
    const bool late = route.is_late() && route.timeline()->IsLate(position);
    if (late || arcs.missing_roads > 0 || (!route.is_late() && arcs.zone_breaches > 0)) {
      troubled.push_back(position);
    }
  }
  return troubled.empty() ? anywhere : troubled[random.Below(Size(troubled))];
}

}  // namespace

void KickDoubleBridge(Route& route, Workspace& workspace) {
  Random& random = workspace.random;
  const auto between_zones = [&](int cut) { return route.ArcAt(cut).zone_breaches > 0; };
  const auto between_locations = [&](int cut) { return route.ArcAt(cut).location_changes > 0; };
  absl::InlinedVector<int, 4> cuts;
  if (route.cost().zone_breaches > 0 && random.Chance(0.3)) {
    cuts = PickCuts(route, random, between_zones);
  }
  if (cuts.size() < 3) cuts = PickCuts(route, random, between_locations);
  if (cuts.size() < 3) cuts = PickCuts(route, random, [](int) { return true; });
  if (cuts.size() < 3) return;

  for (const int cut : cuts) workspace.active.AddEndsOf(route, cut);
  route.Exchange(cuts[0], cuts[1], cuts[2]);                        // B C D to C B D,
  if (cuts.size() == 4) route.Exchange(cuts[0], cuts[2], cuts[3]);  // and on to D C B.
  workspace.CountChange(route);
}

void KickReinsert(Route& route, Workspace& workspace) {
  Random& random = workspace.random;
  const int stop_count = route.cut_count() - 1;
  const int count = random.Between(2, std::min(kMostReinserted, stop_count));
  // The stops come from a stretch around the trouble, which they fill or are scattered over.
  const int stretch = std::min(count * random.Between(1, 3), stop_count);
  const int first =
      std::clamp(PickTrouble(route, random) - random.Below(stretch), 1, stop_count - stretch + 1);
  std::vector<Node> nodes(route.path().begin() + first, route.path().begin() + first + stretch);
  random.Shuffle(nodes);
  nodes.resize(count);

  for (const Node node : nodes) {
    const int cut = route.position(node) - 1;
    route.Remove(node);
    workspace.active.AddEndsOf(route, cut);
    workspace.CountChange(route);
  }
  for (const Node node : nodes) InsertCheapest(route, node, workspace);
}

}  // namespace zoneroute
