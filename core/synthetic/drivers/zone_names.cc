#include "core/synthetic/drivers/zone_names.h"

#include <array>
#include <functional>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

using absl::StrCat;
using Namer = std::function<std::string(const ZoneAddress&)>;

// Spells one field, in letters or in digits.
class Counter {
 public:
  Counter(double letter_share, Random& random)
      : letters_(random.Chance(letter_share)), first_(random.Below(2)) {}

  std::string operator()(int count) const {
    if (!letters_) return StrCat(first_ + count);
    const char letter = static_cast<char>('a' + count % 26);
    return std::string(count / 26, 'z') + letter;
  }

 private:
  bool letters_;
  int first_;
};

std::string RandomWord(std::string_view alphabet, int length, Random& random) {
  std::string word;
  while (Size(word) < length) word += alphabet[random.Below(Size(alphabet))];
  return word;
}

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

// The count within a group, which in a snake runs backwards in every other one.
int Turned(int count, int period, int group, bool snake) {
  return snake && group % 2 == 1 ? period - 1 - count : count;
}

int BlockNumber(const ZonePlan& plan, const ZoneAddress& at) {
  return at.district * plan.blocks_per_district + at.block;
}

// As "4-b-2", "n-4-2-b" or "4-2-1".
Namer ThreeLevels(const ZonePlan& plan, Random& random) {
  const std::string region = random.Chance(0.6) ? RandomWord(kLetters, 1, random) + "-" : "";
  const bool snake = random.Chance(0.6);
  const bool zone_first = random.Chance(0.45);
  const Counter district(0.1, random);
  const Counter block(0.6, random);
  const Counter zone(0.15, random);
  return [=, &plan](const ZoneAddress& at) {
    std::array fields = {block(Turned(at.block, plan.blocks_per_district, at.district, snake)),
                         zone(Turned(at.zone, plan.zones_per_block, BlockNumber(plan, at), snake))};
    if (zone_first) std::swap(fields[0], fields[1]);
    return StrCat(region, district(at.district), "-", fields[0], "-", fields[1]);
  };
}

// As "c-7", counting zones through a district or through a block.
Namer TwoLevels(const ZonePlan& plan, Random& random) {
  const bool by_block = random.Chance(0.4);
  return [=, &plan, group = Counter(0.5, random)](const ZoneAddress& at) {
    return by_block
               ? StrCat(group(BlockNumber(plan, at)), "-", at.zone + 1)
               : StrCat(group(at.district), "-", at.block * plan.zones_per_block + at.zone + 1);
  };
}

// As postcodes, or "zone 17".
Namer RunningNumbers(const ZonePlan& plan, Random& random) {
  const std::string_view prefix = random.Chance(0.5) ? "zone " : "";
  const int first = random.Below(90'000);
  const int stride = random.Chance(0.7) ? 1 : random.Between(2, 10);
  return [=, &plan](const ZoneAddress& at) {
    return StrCat(prefix,
                  first + stride * (BlockNumber(plan, at) * plan.zones_per_block + at.zone));
  };
}

// Squares of the map, as "d-12".
Namer MapReferences(const ZonePlan& /*plan*/, Random& random) {
  return [row = Counter(0.7, random)](const ZoneAddress& at) {
    return StrCat(row(at.row / 2), "-", at.column / 2);
  };
}

// As "elm 31": a district has a name, and its zones are in no order.
Namer NamedDistricts(const ZonePlan& plan, Random& random) {
  std::vector<std::string> names(plan.zones.back().district + 1);
  for (std::string& name : names) name = RandomWord(kLetters, 5, random);
  return [=, &random](const ZoneAddress& at) {
    return StrCat(names[at.district], " ", random.Below(100));
  };
}

Namer RandomTokens(const ZonePlan& /*plan*/, Random& random) {
  constexpr std::array<std::string_view, 4> kAlphabets = {
      "0123456789", "0123456789abcdef", kLetters, "0123456789abcdefghijklmnopqrstuvwxyz"};
  const std::string_view alphabet = kAlphabets[random.Below(Size(kAlphabets))];
  const int length = random.Between(3, 12);
  return [=, &random](const ZoneAddress&) { return RandomWord(alphabet, length, random); };
}

struct Style {
  double share;
  Namer (*make)(const ZonePlan&, Random&);
};
constexpr std::array<Style, 6> kStyles = {{{0.42, ThreeLevels},
                                           {0.08, TwoLevels},
                                           {0.07, RunningNumbers},
                                           {0.03, MapReferences},
                                           {0.04, NamedDistricts},
                                           {0.36, RandomTokens}}};

const Style& DrawStyle(Random& random) {
  double mark = random.Unit();
  for (const Style& style : kStyles) {
    mark -= style.share;
    if (mark < 0) return style;
  }
  return kStyles.back();
}

}  // namespace

std::vector<std::string> NameZones(const ZonePlan& plan, Random& random) {
  const Namer name = DrawStyle(random).make(plan, random);
  std::vector<std::string> ids;
  absl::flat_hash_set<std::string> taken;
  for (const ZoneAddress& address : plan.zones) {
    std::string& id = ids.emplace_back(name(address));
    while (!taken.insert(id).second) id += "-x";
  }
  return ids;
}

}  // namespace zoneroute
