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

  bool has_zone() const { return !group_keys[kZoneLevel].empty(); }

  std::vector<Field> fields;  // None if the id is opaque.
  // The fields that name the zone's group at each level, and those joined into one key.
  std::array<std::vector<Field>, kLevelCount> group_fields;
  std::array<std::string, kLevelCount> group_keys;

  // Planners number zones as a field is ploughed: each group runs the other way from the last. This
  // says whether the ids at each level would run downwards here, if the first group's ran upwards.
  std::array<bool, kLevelCount> turned{};
  std::string region_key;  // The district's, without its last field.
};

// The places of `ids`, sorted by district, then block, then zone. Opaque ids stay as they come.
std::vector<int> SortByGroups(std::span<const ParsedZoneId> ids);

// How two different zones relate.
struct Kinship {
  int level = 0;  // The coarsest at which their groups differ.
  bool ascending = false;
  bool onward = false;  // Ascending, or descending where the ids have turned.
};
Kinship KinshipOf(const ParsedZoneId& from, const ParsedZoneId& to);

// An id's fields, which are its runs of digits and runs of letters: "c-17.3d" is c, 17, 3, d. What
// follows the last of `max_fields` is joined to it.
std::vector<std::string> SplitId(std::string_view id, int max_fields = kMaxIdFields);

// How one operator's zone ids are built.
struct ZoneIdScheme {
  using Routes = std::span<const std::vector<std::string>>;  // Of folded zone ids.

  // For ids that only name zones, and whose order says nothing.
  static ZoneIdScheme Opaque() { return {.words = {}}; }
  // Finds the fields and their words, and leaves what varies to the caller.
  static ZoneIdScheme WithWordsOf(Routes routes);
  // From routes in their drivers' order. Opaque if drivers pay no heed to the ids.
  static ZoneIdScheme Learn(Routes routes);

  bool opaque() const { return words.empty(); }

  // Takes any text.
  ParsedZoneId Parse(std::string_view id) const;

  // The sorted words seen in each field. Words are ranked among these, not by character code,
  // because schemes skip letters.
  std::vector<std::vector<std::string>> words = {{}};
  // The field that varies within a block, and the further one that varies within a district.
  int block_varies = 0;
  int district_varies = 0;
};

}  // namespace zoneroute
