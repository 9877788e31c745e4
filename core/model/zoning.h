#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/stop.h"
#include "core/model/travel_matrix.h"

namespace zoneroute {

// Indices into Zoning::zones, in the order of their visits.
using ZoneOrder = std::vector<int>;

// Which stop lies in which zone. Either every stop has a zone, or both vectors are empty.
struct Zoning {
  struct Zone {
    std::string id;     // Folded, as FoldId does it.
    std::string label;  // As the zone's first stop spells it.
  };

  std::vector<Zone> zones;  // Sorted by id.
  std::vector<int> zone_of_stop;
};

// Groups stops by their folded zone id. A stop without one joins the zone of the nearest stop that
// has one.
Zoning AssignZones(std::span<const Stop> stops, const TravelMatrix& travel_times);

// The zones of `stops`, ordered by their stops' median place in that list. This reads one zone
// order out of a route that enters a zone several times.
ZoneOrder ZoneOrderOf(std::span<const int> stops, const Zoning& zoning);

}  // namespace zoneroute
