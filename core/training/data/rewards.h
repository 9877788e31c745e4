#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

#include "core/model/driven/driven_route.h"
#include "core/policy/checkpoint/thesis_design.h"
#include "core/policy/features/zone_graph.h"

namespace zoneroute {

enum class Reward : uint8_t {
  kTime,          // The mean times between successive zones, with no depot.
  kWeightedTime,  // Each of those times the distance between the zones' ids.
  kScore,         // The challenge's, against the driver.
};

inline constexpr std::array<std::pair<std::string_view, Reward>, 3> kRewards = {{
    {"time", Reward::kTime},
    {"weighted-time", Reward::kWeightedTime},
    {"score", Reward::kScore},
}};

// Summed over the fields: the difference of two numbers, or of two letters' codes; but 1 for
// different words, for a different leading letter, and for a field that only one id has.
double IdDistance(std::string_view first, std::string_view second);

// The reward with its sign turned: lower is better. Times are relative to a shuffle's mean.
using OrderCost = std::function<double(const NodeOrder&)>;

// `graph` is the route's. The score needs whole routes, whose stops `stage` orders.
OrderCost CostUnder(Reward reward, SecondStage stage, DrivenRoute route, const ZoneGraph& graph);

}  // namespace zoneroute
