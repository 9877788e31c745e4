#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/problem.h"
#include "core/policy/zone_policy.h"

namespace zoneroute {

// A way in which the planner departed from the zones that it was given.
struct Notice {
  enum class Kind : uint8_t { kStopsFarFromZone, kZonesMerged, kZonesSetAside };

  Kind kind = Kind::kStopsFarFromZone;
  std::string message;
  StopOrder stops;
};

struct ZoneReview {
  Zoning zoning;  // To plan with. It has no zones if they were set aside.
  std::vector<Notice> notices;
  // Whether the zones are kept only on trial: they are unlike real drivers' zones, and no history
  // vouches for them. Their route then has no confidence, and must pass ReviewCost.
  bool is_doubtful = false;
};

// A zone is a hint about drivers, and never a reason for an absurd route. So zones that name doors
// are merged or set aside, unless `policy`, which may be null, knows the depot; zones that are not
// areas are set aside; and a stop that is far from its zone joins the one around it. O(stops^2).
ZoneReview ReviewZones(const Problem& problem, const ZonePolicy* policy);

// The review that sets doubtful zones aside, if their route drives much longer than the shortest.
std::optional<ZoneReview> ReviewCost(double travel_seconds, double shortest_seconds);

// The parts of a review.

ZoneReview SetAside(std::string_view why);
inline constexpr std::string_view kZonesAreNotAreas =
    "they are not areas: each one's stops are scattered among the others'";
// A stray is treated as a stop with no zone. Stops that had none may have followed it, and so
// choose again too.
void RehomeStrays(const Problem& problem, StopOrder strays, bool has_history, ZoneReview& review);

}  // namespace zoneroute
