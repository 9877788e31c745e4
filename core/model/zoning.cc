#include "core/model/zoning.h"

#include <algorithm>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"

#include "core/base/ranges.h"
#include "core/base/text.h"
#include "core/model/travel/place_tree.h"

namespace zoneroute {

Zoning AssignZones(std::span<const Stop> stops, const TravelMatrix& travel_times) {
  std::vector<std::string_view> ids(stops.size());
  std::ranges::transform(stops, ids.begin(), &Stop::zone_id);
  return AssignZones(stops, ids, travel_times);
}

Zoning AssignZones(std::span<const Stop> stops, std::span<const std::string_view> ids,
                   const TravelMatrix& travel_times) {
  absl::btree_map<std::string, std::vector<int>> stops_by_id;
  absl::flat_hash_map<std::string_view, std::string> folded;  // Folding is slow, and ids repeat.
  StopOrder zoned;
  StopOrder unzoned;
  for (const StopIndex stop : Sequence<StopIndex>(Size(stops))) {
    const auto [known, is_new] = folded.try_emplace(ids[stop]);
    if (is_new) known->second = FoldId(known->first);
    const std::string& id = known->second;
    (id.empty() ? unzoned : zoned).push_back(stop);
    if (!id.empty()) stops_by_id[id].push_back(stop);
  }
  if (zoned.empty()) return {};

  Zoning zoning{.zone_of_stop = std::vector<int>(stops.size()),
                .is_given = std::vector(stops.size(), true)};
  for (const auto& [id, members] : stops_by_id) {
    for (const int stop : members) zoning.zone_of_stop[stop] = Size(zoning.zones);
    zoning.zones.push_back({.id = id, .label = std::string(ids[members.front()])});
  }
  if (unzoned.empty()) return zoning;
  const PlaceTree tree(travel_times, LocationsOf(zoned, stops));
  for (const StopIndex stop : unzoned) {
    const StopIndex nearest = zoned[tree.Nearest(stops[stop].location, 1).front()];
    zoning.zone_of_stop[stop] = zoning.zone_of_stop[nearest];
    zoning.is_given[stop] = false;
  }
  return zoning;
}

std::vector<StopOrder> StopsByZone(std::span<const StopIndex> stops, const Zoning& zoning) {
  std::vector<StopOrder> stops_of_zone(zoning.zones.size());
  for (const StopIndex stop : stops) stops_of_zone[zoning.zone_of_stop[stop]].push_back(stop);
  return stops_of_zone;
}

ZoneOrder ZoneOrderOf(std::span<const StopIndex> stops, const Zoning& zoning) {
  if (zoning.zones.empty()) return {};
  std::vector<std::vector<int>> places(zoning.zones.size());
  ZoneOrder order;
  for (int place = 0; place < Size(stops); ++place) {
    const int zone = zoning.zone_of_stop[stops[place]];
    if (places[zone].empty()) order.push_back(zone);
    places[zone].push_back(place);
  }
  std::ranges::stable_sort(order, {}, [&](int zone) {
    const std::vector<int>& own = places[zone];
    return own[(own.size() - 1) / 2] + own[own.size() / 2];  // Twice the median.
  });
  return order;
}

}  // namespace zoneroute
