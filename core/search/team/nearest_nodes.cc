#include "core/search/team/nearest_nodes.h"

#include <algorithm>
#include <tuple>

namespace zoneroute {
namespace {

constexpr int kNeighbours = 32;

}  // namespace

std::vector<NearestNodes::Entry> NearestNodes::Build(Node from) const {
  std::vector<Entry> all;
  all.reserve(candidates_.size());
  for (const Node to : candidates_) {
    if (to != from) all.push_back({to, fleet_.Leg(from, to)});
  }
  // Ties are broken differently for each node, so that lists do not all look alike.
  const auto rank = [&](const Entry& entry) {
    return std::tuple(entry.arc, entry.node < from, entry.node);
  };
  const auto last = all.begin() + std::min(kNeighbours, Size(all));
  std::ranges::nth_element(all, last, {}, rank);
  std::ranges::sort(all.begin(), last, {}, rank);
  return {all.begin(), last};
}

}  // namespace zoneroute
