#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/stop.h"
#include "core/model/travel/travel_matrix.h"

namespace zoneroute {

// Indices into Zoning::zones, in the order of their visits.
using ZoneOrder = std::vector<int>;

// Which stop lies in which zone. Either every stop has a zone, or the vectors are empty.
struct Zoning {
  struct Zone {
    std::string id;     // Folded, as FoldId does it.
    std::string label;  // As the zone's first stop spells it.
  };

  std::vector<Zone> zones;  // Sorted by id.
  std::vector<int> zone_of_stop;
  std::vector<bool> is_given;  // By stop: false if it came with no zone, and joined one.
};

// Groups stops by their folded zone id. A stop without one joins the zone of the nearest stop that
// has one.
Zoning AssignZones(std::span<const Stop> stops, const TravelMatrix& travel_times);
// Likewise, with `ids` in place of the stops' own.
Zoning AssignZones(std::span<const Stop> stops, std::span<const std::string_view> ids,
                   const TravelMatrix& travel_times);

// For each zone, those of `stops` that lie in it, in their order there.
std::vector<StopOrder> StopsByZone(std::span<const StopIndex> stops, const Zoning& zoning);

// The zones of `stops`, ordered by their stops' median place in that list. This reads one zone
// order out of a route that enters a zone several times.
ZoneOrder ZoneOrderOf(std::span<const StopIndex> stops, const Zoning& zoning);

}  // namespace zoneroute
