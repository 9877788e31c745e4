#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zoneroute {

inline constexpr int kMaxIdFields = 6;

// A zone belongs to a block, and a block to a district. Drivers tend to finish each before leaving.
enum Level : uint8_t { kZoneLevel, kBlockLevel, kDistrictLevel, kLevelCount };

// A zone id, read under a scheme.
struct ParsedZoneId {
  struct Field {
    double value = 0;  // Neighbouring numbers, and neighbouring known words, are 1 apart.
    std::string text;

    friend auto operator<=>(const Field&, const Field&) = default;
  };

  std::vector<Field> fields;
  // The fields that name the zone's group at each level, and those joined into one key.
  std::array<std::vector<Field>, kLevelCount> group_fields;
  std::array<std::string, kLevelCount> group_keys;

  // Planners number zones as a field is ploughed: each group runs the other way from the last. This
  // says whether the ids at each level would run downwards here, if the first group's ran upwards.
  std::array<bool, kLevelCount> turned{};
  std::string region_key;  // The district's, without its last field.
};

// How two different zones relate.
struct Kinship {
  int level = 0;  // The coarsest at which their groups differ.
  bool ascending = false;
  bool onward = false;  // Ascending, or descending where the ids have turned.
};
Kinship KinshipOf(const ParsedZoneId& from, const ParsedZoneId& to);

// How one operator's zone ids are built, learned from its routes. An id is split into fields, which
// are runs of digits and runs of letters: "c-17.3d" is c, 17, 3, d.
struct ZoneIdScheme {
  // Each route is its folded zone ids, in the driver's order.
  static ZoneIdScheme Learn(std::span<const std::vector<std::string>> routes);

  // Takes any text. What follows the last field that the scheme knows is joined to that field.
  ParsedZoneId Parse(std::string_view id) const;

  // The sorted words seen in each field. Words are ranked among these, not by character code,
  // because schemes skip letters.
  std::vector<std::vector<std::string>> words = {{}};
  // The field that varies within a block, and the further one that varies within a district.
  int block_varies = 0;
  int district_varies = 0;
};

}  // namespace zoneroute
