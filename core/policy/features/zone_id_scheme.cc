#include "core/policy/features/zone_id_scheme.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "absl/container/btree_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

using Routes = ZoneIdScheme::Routes;

constexpr double kFirstWordValue = -1e9;  // Far from every number.

enum class CharacterKind : uint8_t { kDigit, kLetter, kSeparator };

CharacterKind KindOf(char character) {
  if (absl::ascii_isdigit(character)) return CharacterKind::kDigit;
  const bool letter = absl::ascii_isalpha(character) || !absl::ascii_isascii(character);
  return letter ? CharacterKind::kLetter : CharacterKind::kSeparator;
}

bool IsNumber(std::string_view field) { return std::ranges::all_of(field, absl::ascii_isdigit); }

double ValueOf(const std::string& field, const std::vector<std::string>& words) {
  if (double number = 0; IsNumber(field) && absl::SimpleAtod(field, &number)) return number;
  const auto found = std::ranges::lower_bound(words, field);
  const bool known = found != words.end() && *found == field;
  return kFirstWordValue + static_cast<double>(found - words.begin()) - (known ? 0 : 0.5);
}

bool IsOdd(const ParsedZoneId::Field& field) { return std::fmod(std::floor(field.value), 2) != 0; }

// Enough fields for all but a few odd ids.
int UsualFieldCount(Routes routes) {
  std::vector<int> counts;
  for (const auto& route : routes) {
    for (const std::string& id : route) counts.push_back(Size(SplitId(id)));
  }
  std::ranges::sort(counts);
  return counts.empty() ? 1 : counts[counts.size() * 95 / 100];
}

// How often drivers step from one group to another.
int CountGroupChanges(const ZoneIdScheme& scheme, Level level, Routes routes) {
  int changes = 0;
  for (const auto& route : routes) {
    std::string previous;
    for (const std::string& id : route) {
      std::string key = scheme.Parse(id).group_keys[level];
      if (key != previous) ++changes;
      previous = std::move(key);
    }
  }
  return changes;
}

// Whether drivers step to a zone that is next in the order of the ids more often than by chance.
bool DriversHeed(const ZoneIdScheme& scheme, Routes routes) {
  constexpr double kLeastShareOfOtherSteps = 0.1;
  double steps = 0;
  double by_chance = 0;
  double to_next = 0;
  for (const auto& route : routes) {
    std::vector<ParsedZoneId> ids;
    ids.reserve(route.size());
    for (const std::string& id : route) ids.push_back(scheme.Parse(id));
    const std::vector<int> places = SortByGroups(ids);
    for (int rank = 1; rank < Size(places); ++rank) {
      ++steps;
      by_chance += 2.0 / Size(places);
      if (std::abs(places[rank] - places[rank - 1]) == 1) ++to_next;
    }
  }
  return to_next - by_chance >= kLeastShareOfOtherSteps * (steps - by_chance);
}

}  // namespace

std::vector<std::string> SplitId(std::string_view id, int max_fields) {
  std::vector<std::string> fields;
  CharacterKind previous = CharacterKind::kSeparator;
  for (size_t at = 0; at < id.size(); ++at) {
    const CharacterKind kind = KindOf(id[at]);
    if (kind != CharacterKind::kSeparator) {
      if (kind != previous && Size(fields) == max_fields) {
        fields.back() += id.substr(at);
        break;
      }
      if (kind != previous) fields.emplace_back();
      fields.back() += id[at];
    }
    previous = kind;
  }
  if (fields.empty()) fields.emplace_back(id);
  return fields;
}

std::vector<int> SortByGroups(std::span<const ParsedZoneId> ids) {
  std::vector<int> places = Sequence(Size(ids));
  std::ranges::stable_sort(places, {}, [&](int place) {
    const auto& fields = ids[place].group_fields;
    return std::tie(fields[kDistrictLevel], fields[kBlockLevel], fields[kZoneLevel]);
  });
  return places;
}

Kinship KinshipOf(const ParsedZoneId& from, const ParsedZoneId& to) {
  int level = kDistrictLevel;
  while (level > kZoneLevel && from.group_keys[level] == to.group_keys[level]) --level;
  const bool ascending = from.group_fields[level] < to.group_fields[level];
  return {level, ascending, ascending != from.turned[level]};
}

ZoneIdScheme ZoneIdScheme::WithWordsOf(Routes routes) {
  const int field_count = UsualFieldCount(routes);
  std::vector<absl::btree_set<std::string>> seen(field_count);
  for (const auto& route : routes) {
    for (const std::string& id : route) {
      const std::vector<std::string> fields = SplitId(id, field_count);
      for (int field = 0; field < Size(fields); ++field) {
        if (!IsNumber(fields[field])) seen[field].insert(fields[field]);
      }
    }
  }
  ZoneIdScheme scheme = Opaque();
  for (const auto& words : seen) scheme.words.emplace_back(words.begin(), words.end());
  return scheme;
}

ZoneIdScheme ZoneIdScheme::Learn(Routes routes) {
  ZoneIdScheme scheme = WithWordsOf(routes);
  // Each level forgets the field that leaves the groups that drivers keep together best.
  const auto choose = [&](int& varies, Level level) {
    std::vector<int> changes;
    for (varies = 0; varies < Size(scheme.words); ++varies) {
      changes.push_back(CountGroupChanges(scheme, level, routes));
    }
    varies = static_cast<int>(std::ranges::min_element(changes) - changes.begin());
  };
  choose(scheme.block_varies, kBlockLevel);
  choose(scheme.district_varies, kDistrictLevel);
  return DriversHeed(scheme, routes) ? scheme : Opaque();
}

ParsedZoneId ZoneIdScheme::Parse(std::string_view id) const {
  ParsedZoneId parsed;
  if (opaque()) {
    parsed.group_keys[kZoneLevel] = id;
    return parsed;
  }
  for (std::string& text : SplitId(id, Size(words))) {
    const int index = Size(parsed.fields);
    const double value = ValueOf(text, words[index]);
    const ParsedZoneId::Field& field = parsed.fields.emplace_back(value, std::move(text));
    Level coarsest = kDistrictLevel;  // The coarsest group that this field helps to name.
    if (index == district_varies) coarsest = kBlockLevel;
    if (index == block_varies) coarsest = kZoneLevel;
    for (int level = 0; level <= coarsest; ++level) {
      parsed.group_fields[level].push_back(field);
      absl::StrAppend(&parsed.group_keys[level], field.text, "/");
    }
  }
  parsed.group_keys[kZoneLevel] = id;

  const std::span district = parsed.group_fields[kDistrictLevel];
  if (!district.empty()) {
    parsed.turned[kBlockLevel] = IsOdd(district.back());
    for (const auto& field : district.first(district.size() - 1)) {
      absl::StrAppend(&parsed.region_key, field.text, "/");
    }
  }
  const bool odd_block = district_varies != block_varies && district_varies < Size(parsed.fields) &&
                         IsOdd(parsed.fields[district_varies]);
  parsed.turned[kZoneLevel] = parsed.turned[kBlockLevel] != odd_block;
  return parsed;
}

}  // namespace zoneroute
