#include "core/synthetic/drivers/territory.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/base/ranges.h"
#include "core/search/small_tours.h"

namespace zoneroute {
namespace {

// Grows outwards from one corner, most often from the newest zones, and now and then by a leap.
std::vector<ZoneAddress> ScatterZones(int count, int side, Random& random) {
  std::vector<ZoneAddress> zones = {{.row = random.Between(side / 4, 3 * side / 4),
                                     .column = random.Between(side / 4, 3 * side / 4)}};
  const double sprawl = random.Unit();
  while (Size(zones) < count) {
    const int back = random.Below(random.Chance(sprawl) ? std::min(3, Size(zones)) : Size(zones));
    const ZoneAddress& from = zones[Size(zones) - 1 - back];
    const int reach = random.Chance(0.06) ? 9 : 3;
    const ZoneAddress next = {.row = from.row + random.Between(-reach, reach),
                              .column = from.column + random.Between(-reach, reach)};
    const auto crowds = [&](const ZoneAddress& other) {
      return std::abs(other.row - next.row) + std::abs(other.column - next.column) < 3;
    };
    if (std::min(next.row, next.column) >= 0 && std::max(next.row, next.column) < side &&
        std::ranges::none_of(zones, crowds)) {
      zones.push_back(next);
    }
  }
  return zones;
}

std::vector<int> PlannersOrder(const std::vector<ZoneAddress>& zones, const Streets& streets,
                               Random& random) {
  const double noise = random.Uniform(0.15, 0.85);
  const auto corner = [&](int node) {
    return streets.CornerAt(zones[node - 1].row, zones[node - 1].column);
  };
  Grid<double> legs(Size(zones) + 1, Size(zones) + 1);
  for (int one = 1; one <= Size(zones); ++one) {
    for (int other = 1; other < one; ++other) {
      const double both_ways = streets.SecondsFrom(corner(one))[corner(other)] +
                               streets.SecondsFrom(corner(other))[corner(one)];
      legs(one, other) = legs(other, one) = both_ways * std::exp(random.Uniform(-noise, noise));
    }
  }
  std::vector<int> order = Sequence(Size(zones), 1);
  ImproveByThreeOpt(legs, order);
  return order;
}

}  // namespace

ZonePlan DrawTerritory(const Streets& streets, Random& random) {
  const int wanted = random.Between(2, 18) + random.Between(2, 18);
  const int before = random.Below(5);
  const int gap = random.Chance(0.4) ? random.Between(1, 8) : 0;
  const int gap_start = before + random.Between(1, wanted - 1);
  const std::vector<ZoneAddress> area =
      ScatterZones(before + wanted + gap + random.Below(5), streets.side(), random);
  const std::vector<int> order = PlannersOrder(area, streets, random);

  ZonePlan plan{.zones_per_block = random.Chance(0.4) ? 3 : random.Between(2, 5),
                .blocks_per_district = random.Between(2, 8)};
  int number = random.Below(300);
  for (int place = before; Size(plan.zones) < wanted; ++place) {
    // Some zones have no stops today.
    number += random.Chance(0.05) ? 2 : 1;
    if (place >= gap_start && place < gap_start + gap) continue;
    // A gap may lead into another planner's zones.
    if (gap > 0 && place == gap_start + gap && random.Chance(0.5)) number += random.Below(60);
    ZoneAddress& zone = plan.zones.emplace_back(area[order[place] - 1]);
    zone.zone = number % plan.zones_per_block;
    zone.block = number / plan.zones_per_block % plan.blocks_per_district;
    zone.district = number / plan.zones_per_block / plan.blocks_per_district;
  }
  return plan;
}

}  // namespace zoneroute
