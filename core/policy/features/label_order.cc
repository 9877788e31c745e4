#include "core/policy/features/label_order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace zoneroute {
namespace {

// The finest levels of a hierarchy come last in an id.
constexpr int kLastFieldsTried = 3;
// Of the way from a shuffle's cost to that of each zone's nearest neighbours.
constexpr double kLeastGainOfOrderedIds = 0.35;

struct Path {
  NodeOrder nodes;
  double cost = 0;
};

// The cheapest ways through a group of zones: one for each pair of first and last zone.
using Ways = std::vector<Path>;

void KeepIfCheapest(Path path, Ways& ways) {
  const auto rival = std::ranges::find_if(ways, [&](const Path& other) {
    return other.nodes.front() == path.nodes.front() && other.nodes.back() == path.nodes.back();
  });
  if (rival == ways.end()) {
    ways.push_back(std::move(path));
  } else if (path.cost < rival->cost) {
    *rival = std::move(path);
  }
}

Ways Join(const Ways& firsts, const Ways& seconds, const Grid<float>& legs) {
  Ways joined;
  for (const Path& first : firsts) {
    for (const Path& second : seconds) {
      Path path = first;
      path.cost += legs(first.nodes.back(), second.nodes.front()) + second.cost;
      path.nodes.insert(path.nodes.end(), second.nodes.begin(), second.nodes.end());
      KeepIfCheapest(std::move(path), joined);
    }
  }
  return joined;
}

Ways ThroughEitherWay(std::span<const Ways> parts, const Grid<float>& legs) {
  Ways rising = parts.front();
  Ways falling = parts.back();
  for (size_t part = 1; part < parts.size(); ++part) {
    rising = Join(rising, parts[part], legs);
    falling = Join(falling, parts[parts.size() - 1 - part], legs);
  }
  for (Path& path : falling) KeepIfCheapest(std::move(path), rising);
  return rising;
}

// From node 0 and back to it.
Path CheapestByLabels(const ZoneGraph& graph, const ZoneIdScheme& scheme, const Grid<float>& legs) {
  std::vector<ParsedZoneId> ids;  // Of node 1 onwards.
  for (const ZoneGraph::Node& node : std::span(graph.nodes).subspan(1)) {
    ids.push_back(scheme.Parse(node.id));
  }
  std::vector<Ways> groups;
  for (const int place : SortByGroups(ids)) groups.push_back({{.nodes = {place + 1}}});
  for (const Level level : {kBlockLevel, kDistrictLevel}) {
    const auto key_of = [&](const Ways& group) -> const std::string& {
      return ids[group.front().nodes.front() - 1].group_keys[level];
    };
    std::vector<Ways> larger;
    for (auto first = groups.begin(); first != groups.end();) {
      const auto end = std::find_if(
          first, groups.end(), [&](const Ways& group) { return key_of(group) != key_of(*first); });
      larger.push_back(ThroughEitherWay({first, end}, legs));
      first = end;
    }
    groups = std::move(larger);
  }
  Ways whole = ThroughEitherWay(groups, legs);
  for (Path& path : whole) path.cost += legs(0, path.nodes.front()) + legs(path.nodes.back(), 0);
  return std::ranges::min(whole, {}, &Path::cost);
}

// What each step says against a scheme. Logarithms, so that a few long hops do not outvote the
// rest; and the route's ends say nothing.
Grid<float> StepCosts(const ZoneGraph& graph) {
  Grid<float> costs(graph.size(), graph.size());
  for (int from = 1; from < graph.size(); ++from) {
    for (int to = 1; to < graph.size(); ++to) {
      costs(from, to) = std::log(1 + graph.least_seconds(from, to) + graph.mean_seconds(from, to));
    }
  }
  return costs;
}

// What a path may cost if its order is to count as following the roads.
double MostCostOfOrderedIds(const Grid<float>& costs) {
  const int zones = costs.rows() - 1;
  double shuffled = 0;
  double nearest = 0;
  for (int from = 1; from <= zones; ++from) {
    float least = kInfinity;
    for (int to = 1; to <= zones; ++to) {
      if (to == from) continue;
      shuffled += costs(from, to) / zones;
      least = std::min(least, costs(from, to));
    }
    nearest += least * (zones - 1.0) / zones;
  }
  return shuffled - kLeastGainOfOrderedIds * (shuffled - nearest);
}

}  // namespace

NodeOrder LabelOrder(const ZoneGraph& graph, const ZoneIdScheme& scheme) {
  return CheapestByLabels(graph, scheme, graph.mean_seconds).nodes;
}

ZoneIdScheme InferIdScheme(const ZoneGraph& graph) {
  ZoneIdScheme best = ZoneIdScheme::Opaque();
  if (graph.size() <= 2) return best;
  std::array<std::vector<std::string>, 1> ids;
  for (const ZoneGraph::Node& node : graph.nodes) {
    if (!node.id.empty()) ids[0].push_back(node.id);
  }
  ZoneIdScheme scheme = ZoneIdScheme::WithWordsOf(ids);
  const Grid<float> costs = StepCosts(graph);
  double to_beat = MostCostOfOrderedIds(costs);
  const int last = Size(scheme.words) - 1;
  const int first = std::max(0, last + 1 - kLastFieldsTried);
  // The plainest reading comes first, and so wins ties.
  for (scheme.block_varies = last; scheme.block_varies >= first; --scheme.block_varies) {
    for (scheme.district_varies = last; scheme.district_varies >= first; --scheme.district_varies) {
      if (scheme.district_varies == scheme.block_varies && last > 0) continue;
      const double cost = CheapestByLabels(graph, scheme, costs).cost;
      if (cost < to_beat - 1e-4) {
        to_beat = cost;
        best = scheme;
      }
    }
  }
  return best;
}

}  // namespace zoneroute
