#include "core/search/relocation.h"

#include <limits>

namespace zoneroute {
namespace {

struct Insertion {
  int cut = 0;
  Cost added;
};

// The cheapest insertion, or `best` if none is cheaper.
Insertion FindCheapest(const Route& route, Node node, int first_cut, Insertion best,
                       Workspace& workspace) {
  const Instance& instance = route.instance();
  const Ticks lateness_now = route.cost().lateness;
  workspace.work += route.cut_count() / 2;
  for (int step = 0; step < route.cut_count(); ++step) {
    const int cut =
        first_cut + step - (first_cut + step < route.cut_count() ? 0 : route.cut_count());
    // Reading a column of a large matrix is slow, and the zones alone rule out most cuts.
    const Cost at_least = instance.ArcWithoutRoad(route.at(cut), node) +
                          instance.ArcWithoutRoad(node, route.at(cut + 1)) - route.ArcAt(cut) -
                          Cost{.lateness = lateness_now};
    if (at_least >= best.added) continue;
    Cost added = instance.Arc(route.at(cut), node) + instance.Arc(node, route.at(cut + 1)) -
                 route.ArcAt(cut);
    workspace.work += 4;
    if (added.missing_roads > best.added.missing_roads) continue;
    if (route.is_timed()) {
      const Ticks bound = added.missing_roads < best.added.missing_roads
                              ? std::numeric_limits<Ticks>::max()
                              : lateness_now + best.added.lateness;
      Timeline::Walk walk(*route.timeline(), cut, bound);
      added.lateness = walk.Visit(node).FinishFrom(cut + 1) - lateness_now;
      workspace.work += walk.steps();
    }
    if (added < best.added) best = {cut, added};
  }
  return best;
}

void Insert(Route& route, Node node, int cut, Workspace& workspace) {
  workspace.active.Add(node);
  workspace.active.AddEndsOf(route, cut);
  route.Insert(node, cut);
  workspace.CountChange(route);
}

}  // namespace

void InsertCheapest(Route& route, Node node, int likely_cut, Workspace& workspace) {
  const Insertion none = {.added = {.missing_roads = std::numeric_limits<int64_t>::max()}};
  const Insertion best = FindCheapest(route, node, likely_cut, none, workspace);
  Insert(route, node, best.cut, workspace);
}

std::optional<Cost> TryRelocation(Route& route, Node node, Workspace& workspace) {
  const Cost before = route.cost();
  const int cut = route.position(node) - 1;
  route.Remove(node);
  workspace.CountChange(route);
  const Insertion put_back = {cut, before - route.cost()};
  const Insertion best = FindCheapest(route, node, cut, put_back, workspace);
  if (best.cut == cut) {
    route.Insert(node, cut);
    workspace.CountChange(route);
    return std::nullopt;
  }
  workspace.active.AddEndsOf(route, cut);
  Insert(route, node, best.cut, workspace);
  return put_back.added - best.added;
}

}  // namespace zoneroute
