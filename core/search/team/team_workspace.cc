#include "core/search/team/team_workspace.h"

#include <algorithm>

namespace zoneroute {
namespace {

constexpr int kSpareNoise = 4096;
constexpr float kRequiredAppeal = 1e4;  // The greatest prize has 1.
constexpr double kLeastAppeal = 1e-12;

std::vector<Node> ServableStops(std::span<const Prospect> prospects) {
  std::vector<Node> stops = Sequence(Size(prospects));
  std::erase_if(stops, [&](Node stop) { return prospects[stop].obstacle != Obstacle::kNone; });
  return stops;
}

std::vector<Node> WithEnds(const Fleet& fleet, std::vector<Node> nodes) {
  for (int van = 0; van < fleet.van_count(); ++van) {
    const Node end = fleet.van(van).end;
    if (std::ranges::find(nodes, end) == nodes.end()) nodes.push_back(end);
  }
  return nodes;
}

}  // namespace

TeamWorkspace::TeamWorkspace(const Fleet& whole_fleet, std::span<const Prospect> stop_prospects,
                             uint64_t seed)
    : fleet(whole_fleet),
      prospects(stop_prospects),
      servable(ServableStops(prospects)),
      detours(fleet),
      appeal(detours.width()),
      neighbours(fleet, WithEnds(fleet, servable)),
      active(fleet.node_count()),
      random(seed),
      noise(fleet.stop_count() + kSpareNoise),
      weights(detours.width()),
      picks(fleet.van_count()) {
  std::ranges::generate(noise, [&] { return static_cast<float>(random.Unit()); });
  int64_t greatest = 1;
  for (const Node stop : servable) greatest = std::max(greatest, fleet.site(stop).prize());
  for (const Node stop : servable) {
    const Fleet::Site& site = fleet.site(stop);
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

std::span<const float> TeamWorkspace::Noise(int count) {
  return std::span(noise).subspan(random.Below(kSpareNoise), count);
}

}  // namespace zoneroute
