#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/model/travel/place_tree.h"
#include "core/search/path/instance.h"

namespace zoneroute {

// Finds the stops that best come just before a node, and just after it. Remoteness is the drive
// plus some of the waiting that the pair forces, as in Vidal, Crainic, Gendreau and Prins (2013).
// A pair that windows or roads forbid is left out.
class StopRanker {
 public:
  static constexpr int kListed = 36;

  struct Entry {
    Node stop = 0;
    float remoteness = 0;  // In ticks.
    Ticks leg{};
  };
  // Each has up to kListed, the nearest first.
  struct Lists {
    std::vector<Entry> before;
    std::vector<Entry> after;
  };

  // What a rank needs of the nodes, by column, in plain lists that vectorise.
  struct Sites {
    std::vector<float> earliest;
    std::vector<float> latest;
    std::vector<float> service;
    std::vector<int32_t> barred;  // Only of the stops. 0 for one that may be listed.
  };

  // Only `stops` are listed. Both arguments must outlive it.
  StopRanker(const Instance& instance, std::span<const Node> stops);

  // `owner` must not be an end. With a whole table of legs it ranks every stop, and otherwise only
  // those that lie nearest.
  Lists ListsOf(Node owner);

 private:
  template <bool kBefore>
  std::vector<Entry> AmongAll(Node owner);
  std::vector<Entry> AmongSome(Node owner, std::span<const int> places, bool before) const;

  const Instance& instance_;
  const LegTable& legs_;
  std::span<const Node> stops_;
  std::optional<PlaceTree> tree_;
  Sites sites_;
  std::vector<int32_t> ranks_;
};

}  // namespace zoneroute
