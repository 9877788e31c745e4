#include "core/search/neighbours.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace zoneroute {
namespace {

// Each class has its own quota, or a large zone would crowd out the arcs that leave it.
enum Class : uint8_t { kSameLocation, kSameZone, kNextZone, kElsewhere, kClassCount };
constexpr std::array<int, kClassCount> kQuota = {2, 8, 6, 6};

struct Candidate {
  int64_t missing_roads = 0;
  Ticks remoteness = 0;
  int ahead = 0;  // Breaks ties differently for each node, so that lists do not all look alike.
  Node node = 0;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

// The arc's price, plus what the two windows say against making one follow the other.
Ticks Remoteness(const NodeTimes& from, const NodeTimes& to, Ticks drive, Ticks price) {
  const Ticks least_wait = to.earliest - (from.latest + from.service + drive);
  const Ticks least_lateness = from.earliest + from.service + drive - to.latest;
  return price + std::max<Ticks>(least_wait, 0) / 4 + 4 * std::max<Ticks>(least_lateness, 0);
}

Class Classify(const Instance& instance, Node from, Node to, const Cost& arc) {
  if (arc.location_changes == 0) return kSameLocation;
  if (instance.zone(from) == instance.zone(to)) return kSameZone;
  return instance.has_zone_order() && instance.KeepsZoneOrder(from, to) ? kNextZone : kElsewhere;
}

}  // namespace

std::vector<Neighbours::Entry> Neighbours::Build(Node from) const {
  const int count = instance_.node_count();
  std::array<std::vector<Candidate>, kClassCount> classes;
  for (Node to = 1; to < count; ++to) {
    if (to == from || (instance_.zone_order_binds() && !instance_.KeepsZoneOrder(from, to)))
      continue;
    const Cost arc = instance_.Arc(from, to);
    classes[Classify(instance_, from, to, arc)].push_back(
        {arc.missing_roads,
         Remoteness(instance_.times(from), instance_.times(to), instance_.Drive(from, to),
                    arc.travel),
         (to - from + count) % count, to});
  }

  std::vector<Entry> list;
  for (int kind = 0; kind < kClassCount; ++kind) {
    std::vector<Candidate>& heap = classes[kind];
    std::ranges::make_heap(heap, std::greater());
    for (int taken = 0; taken < kQuota[kind] && !heap.empty(); heap.pop_back()) {
      std::ranges::pop_heap(heap, std::greater());
      const Node to = heap.back().node;
      // One stop stands for its location, since moves enter a location at its first stop.
      const auto stands_for = [&](const Entry& other) {
        return instance_.SameLocation(other.node, to);
      };
      if (kind != kSameLocation && !instance_.has_windows() &&
          std::ranges::any_of(list, stands_for)) {
        continue;
      }
      list.push_back({to, instance_.Arc(from, to)});
      ++taken;
    }
  }
  std::ranges::stable_sort(list, {}, &Entry::arc);
  return list;
}

}  // namespace zoneroute
