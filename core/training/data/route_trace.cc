#include "core/training/data/route_trace.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/policy/features/history.h"
#include "core/policy/features/map_cells.h"

namespace zoneroute {
namespace {

// With its length in front, so that no two lists of ids give the same text.
void AppendId(std::string_view id, std::string& text) {
  absl::StrAppend(&text, id.size(), ":", id);
}

uint64_t FingerprintOfStops(const DrivenRoute& route) {
  std::string text;
  for (const StopIndex index : route.order) {
    const Stop& stop = route.problem.stop(index);
    AppendId(FoldId(stop.id), text);
    AppendId(FoldId(stop.zone_id), text);
  }
  return Fingerprint(text);
}

uint64_t FingerprintOfZones(const Demonstration& zones) {
  std::string text;
  for (const int index : zones.order) {
    const ZoneGraph::Node& node = zones.graph.nodes[index];
    AppendId(node.id, text);
    if (!node.centre) continue;
    const MapCell cell = CellAt(*node.centre);
    absl::StrAppend(&text, "@", cell.row, ",", cell.column, ";");
  }
  return Fingerprint(text);
}

}  // namespace

RouteTrace TraceOf(const DrivenRoute& route) {
  Demonstration zones = Demonstrate(route);
  zones.graph.least_seconds = {};
  zones.graph.mean_seconds = {};
  zones.graph.nodes.shrink_to_fit();
  const std::string name = absl::StrCat(absl::FormatCivilTime(route.day), " ", FoldId(route.id));
  return {.key = RouteKey(zones.graph, name),
          .day = route.day,
          .record = {.stop_count = static_cast<uint32_t>(route.order.size()),
                     .stops_fingerprint = FingerprintOfStops(route),
                     .zones_fingerprint = FingerprintOfZones(zones)},
          .zones = std::move(zones)};
}

}  // namespace zoneroute
