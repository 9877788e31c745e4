#include "core/search/descent.h"

#include "core/search/relocation.h"
#include "core/search/reversal.h"
#include "core/search/segment_exchange.h"

namespace zoneroute {
namespace {

// Relocation reads the whole route, so it is kept for the faults that the other moves miss.
bool WorthRelocating(const Route& route, Node node) {
  if (node == kOrigin) return false;
  const int position = route.position(node);
  if (route.is_late() && route.timeline()->AddsLateness(position)) return true;
  return route.ArcAt(position - 1).missing_roads > 0 || route.ArcAt(position).missing_roads > 0;
}

}  // namespace

bool Descend(Route& route, Workspace& workspace, int64_t work_limit) {
  while (!workspace.active.empty() && workspace.work < work_limit) {
    const Node node = workspace.active.Take();
    if (node == route.instance().end()) continue;
    if (TrySegmentExchange(route, node, workspace) || TryReversal(route, node, workspace)) continue;
    if (WorthRelocating(route, node)) TryRelocation(route, node, workspace);
  }
  return workspace.active.empty();
}

}  // namespace zoneroute
