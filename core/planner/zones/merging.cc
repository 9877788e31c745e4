#include "core/planner/zones/merging.h"

#include <string>
#include <string_view>
#include <vector>

#include "core/policy/features/zone_id_scheme.h"

namespace zoneroute {
namespace {

// Hardly any real route has more, and the generic policy learned from no more.
constexpr int kMostFamiliarZones = 44;
constexpr double kLeastDoorsPerZone = 1.5;
constexpr double kLeastDoorsPerZoneOfMany = 3;
constexpr double kUsualDoorsPerZone = 5;

std::string_view PrefixOf(std::string_view id, int field_count) {
  const std::vector<std::string> fields = SplitId(id);
  if (Size(fields) <= field_count) return id;
  size_t end = 0;
  for (int field = 0; field < field_count; ++field) {
    end = id.find(fields[field], end) + fields[field].size();
  }
  return id.substr(0, end);
}

}  // namespace

bool AreTooSmall(const Zoning& zoning, const StopTree& tree) {
  const int zones = Size(zoning.zones);
  const double least = zones > kMostFamiliarZones ? kLeastDoorsPerZoneOfMany : kLeastDoorsPerZone;
  return tree.door_count() >= kFewestDoorsToJudge && tree.door_count() < least * zones;
}

bool AreManyAndSmall(const Zoning& zoning, const StopTree& tree) {
  const int zones = Size(zoning.zones);
  return zones > kMostFamiliarZones && tree.door_count() < kUsualDoorsPerZone * zones;
}

std::optional<Zoning> MergeByPrefix(const Problem& problem, const StopTree& tree) {
  for (int field_count = kMaxIdFields - 1; field_count > 0; --field_count) {
    std::vector<std::string_view> ids;
    for (const Stop& stop : problem.stops()) ids.push_back(PrefixOf(stop.zone_id, field_count));
    Zoning merged = AssignZones(problem.stops(), ids, problem.travel_times());
    if (merged.zones.size() < 2) break;
    if (!AreTooSmall(merged, tree) && tree.ShapeOf(merged) == StopTree::Shape::kAreas)
      return merged;
  }
  return std::nullopt;
}

}  // namespace zoneroute
