#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"

namespace zoneroute {

// Where a made-up zone lies, in its planner's scheme and on the map.
struct ZoneAddress {
  int district = 0;
  int block = 0;  // Within the district.
  int zone = 0;   // Within the block.
  int row = 0;
  int column = 0;
};

struct ZonePlan {
  int zones_per_block = 1;
  int blocks_per_district = 1;
  std::vector<ZoneAddress> zones;  // In the planner's order.
};

// Distinct ids in one of many styles. Some spell out the whole address, some only its order or its
// groups or its place on the map, and some say nothing at all.
std::vector<std::string> NameZones(const ZonePlan& plan, Random& random);

}  // namespace zoneroute
