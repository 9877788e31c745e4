#include "core/search/fleet/fleet_workspace.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace zoneroute {
namespace {

constexpr int kNeighbours = 32;
constexpr int kSpareNoise = 4096;
constexpr float kRequiredAppeal = 1e4;  // The greatest prize has 1.
constexpr double kLeastAppeal = 1e-12;

std::vector<Node> ServableStops(std::span<const Servability> servability) {
  std::vector<Node> stops = Sequence(Size(servability));
  std::erase_if(stops, [&](Node stop) { return servability[stop].obstacle != Obstacle::kNone; });
  return stops;
}

std::vector<Node> WithEnds(const Instance& instance, std::vector<Node> nodes) {
  for (const VehicleIndex vehicle : instance.vehicles()) {
    const Node end = instance.vehicle(vehicle).end;
    if (std::ranges::find(nodes, end) == nodes.end()) nodes.push_back(end);
  }
  return nodes;
}

std::vector<Neighbour<Ticks>> Nearest(const Instance& instance, std::span<const Node> candidates,
                                      Node from) {
  std::vector<Neighbour<Ticks>> all;
  all.reserve(candidates.size());
  for (const Node to : candidates) {
    if (to != from) all.push_back({to, instance.TabledLeg(from, to)});
  }
  // Ties are broken differently for each node, so that lists do not all look alike.
  const auto rank = [&](const auto& own) { return std::tuple(own.arc, own.node < from, own.node); };
  const auto last = all.begin() + std::min(kNeighbours, Size(all));
  std::ranges::nth_element(all, last, {}, rank);
  std::ranges::sort(all.begin(), last, {}, rank);
  return {all.begin(), last};
}

}  // namespace

FleetWorkspace::FleetWorkspace(const Instance& whole_instance,
                               std::span<const Servability> stop_servability, uint64_t seed)
    : instance(whole_instance),
      servability(stop_servability),
      servable(ServableStops(servability)),
      detours(instance),
      appeal(detours.width()),
      neighbours(instance.node_count(),
                 std::bind_front(Nearest, std::cref(instance), WithEnds(instance, servable))),
      active(instance.node_count()),
      random(seed),
      noise(instance.stop_count() + kSpareNoise),
      weights(detours.width()),
      picks(instance.vehicle_count()) {
  std::ranges::generate(noise, [&] { return static_cast<float>(random.Unit()); });
  int64_t greatest = 1;
  for (const Node stop : servable) greatest = std::max(greatest, instance.site(stop).prize());
  for (const Node stop : servable) {
    const Instance::Site& site = instance.site(stop);
    servable_worth += site.worth;
    if (site.is_required()) {
      required.push_back(stop);
      appeal[stop] = kRequiredAppeal;
    } else if (site.prize() > 0) {
      const double share = static_cast<double>(site.prize()) / static_cast<double>(greatest);
      appeal[stop] = static_cast<float>(std::max(share, kLeastAppeal));
    }
  }
}

std::span<const float> FleetWorkspace::Noise(int count) {
  return std::span(noise).subspan(random.Below(kSpareNoise), count);
}

}  // namespace zoneroute
