#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/search/fleet/plan/stop_ranker.h"
#include "core/search/moves/neighbours.h"
#include "core/search/path/instance.h"

namespace zoneroute {

// For each node, the few stops that best come just before it and just after it, the nearest first.
// StopRanker says what is near.
class Nearness {
 public:
  static constexpr int kBlock = 6;
  static constexpr int kListed = StopRanker::kListed;

  using List = std::span<const Neighbour<Ticks>>;  // Each arc is the leg between the two.

  // Only `stops` are listed.
  Nearness(const Instance& instance, std::span<const Node> stops);

  List Before(Node stop) const {
    return std::span(lists_[stop].before).first(lists_[stop].before_count);
  }
  List After(Node node) const {
    return std::span(lists_[node].after).first(lists_[node].after_count);
  }
  // About how far the stop is from those at this place in its lists, in ticks. The place must start
  // a block.
  double Radius(Node stop, int place) const { return lists_[stop].radii[place / kBlock]; }
  // The stop itself, and then both lists as one.
  std::span<const int16_t> Around(Node stop) const { return around_[stop]; }

  // The mean drive to about the tenth nearest stop, in ticks: what a small change is worth. It is
  // positive.
  double usual_drive() const { return usual_drive_; }

 private:
  // In one piece, so that one node's are fetched together.
  struct Lists {
    int before_count = 0;
    int after_count = 0;
    std::array<float, kListed / kBlock> radii{};
    std::array<Neighbour<Ticks>, kListed> before;
    std::array<Neighbour<Ticks>, kListed> after;
  };

  std::vector<Lists> lists_;
  std::vector<std::vector<int16_t>> around_;
  double usual_drive_ = 1;
};

}  // namespace zoneroute
