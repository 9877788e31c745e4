#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/grid.h"
#include "core/policy/features/pair_counts.h"
#include "core/policy/features/zone_graph.h"
#include "core/policy/features/zone_id_scheme.h"

namespace zoneroute {

// The parts of a depot's territory over which steps between zones are pooled. Regions and districts
// go by zone id, and an area is a square of about 1.6 km.
enum Scope : uint8_t { kDepotScope, kRegionScope, kAreaScope, kDistrictScope, kScopeCount };

// What a depot's past routes say about each ordered pair of one graph's nodes.
struct Precedents {
  struct Tally {
    float earlier = 0;   // Routes with the first before the second.
    float adjacent = 0;  // Routes with the first directly before the second.
  };

  // Zero where both nodes are in one group. The depot counts as before the first half of a route,
  // and after the second.
  std::array<Grid<Tally>, kLevelCount> by_id;
  Grid<Tally> by_place;
  // From -1 to 1: how much drivers favour ascending ids, among each node's group at a level and
  // that group's siblings.
  std::array<std::vector<float>, kLevelCount> lean;
  // The same for onward steps at a level, from anywhere in each of a node's scopes.
  std::array<std::vector<std::array<float, kScopeCount>>, kLevelCount> flow;
};

// The habits of each depot's drivers, as counts summed over routes.
class History {
 public:
  History() = default;
  explicit History(PairCounts counts) : counts_(std::move(counts)) {}

  // Counts a whole route. `ids` has an entry for each node.
  void Add(const ZoneGraph& graph, std::span<const ParsedZoneId> ids, const NodeOrder& order);
  // Counts a route that was added `times` more: -1 takes it out, and 1 then puts it back. Pairs
  // that have been forgotten stay so, so this adds no pair.
  void Recount(const ZoneGraph& graph, std::span<const ParsedZoneId> ids, const NodeOrder& order,
               int times);
  void ForgetRarestPairs() { counts_.ForgetRarest(); }

  // A checkpoint with no RouteLedger has a mark in its history for each route. Returns the
  // RouteKey of each at these depots.
  std::vector<uint64_t> MarkedRoutes(std::span<const std::string> depots) const;

  // Whether any route of the graph's depot has been through the zone.
  bool HasSeen(const ZoneGraph& graph, const ParsedZoneId& id) const;

  // All zeros for a depot with no routes here. O(nodes^2).
  Precedents LookUp(const ZoneGraph& graph, std::span<const ParsedZoneId> ids) const;

  const PairCounts& counts() const { return counts_; }

 private:
  PairCounts counts_;
};

// Tells a route from all others, given a `name` that tells it from its depot's others.
uint64_t RouteKey(const ZoneGraph& graph, std::string_view name);

// The id of each node.
std::vector<ParsedZoneId> ParseIds(const ZoneGraph& graph, const ZoneIdScheme& scheme);

}  // namespace zoneroute
