#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/evaluation/schedule.h"

namespace zoneroute {

// What decided, or judged, the order of the zones.
enum class ZoneBasis : uint8_t {
  kZonesIgnored,
  kPolicyWithHistory,
  kPolicyWithoutHistory,
  // In these three, zones are kept whole and ordered by travel time alone.
  kNoPolicy,
  kTooManyZones,
  kNoTimeForPolicy,
};

// A route with its times, and with what the policy thinks of it if there was one.
struct RouteReport {
  StopOrder order;
  Schedule schedule;
  ZoneOrder zones;                         // Of the free stops, in the review's zoning.
  std::vector<double> zone_probabilities;  // Of each, given those before it; or empty.
  std::optional<double> log_likelihood;
  std::optional<double> expected_score;  // Against the routes that the policy thinks possible.
  std::optional<double> confidence;
};

}  // namespace zoneroute
