#include "core/policy/features.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace zoneroute {
namespace {

// Fills a block of one row from left to right.
class Columns {
 public:
  Columns(std::span<float> row, FeatureBlock block) : next_(row.begin() + block.first) {}

  template <typename... Values>
  void Add(Values... values) {
    ((*next_++ = std::clamp(static_cast<float>(values), -kBound, kBound)), ...);
  }

 private:
  static constexpr float kBound = 6;  // Real routes stay inside; odd ones must not swamp the net.

  std::span<float>::iterator next_;
};

float LogSeconds(float seconds) { return std::log((seconds + 10) / 200); }

// From -1 to 1, and shrunk towards 0 where there are few routes.
float Balance(const Grid<Precedents::Tally>& tallies, int from, int to) {
  const float forward = tallies(from, to).earlier;
  const float backward = tallies(to, from).earlier;
  return (forward - backward) / (forward + backward + 1);
}

// Entry (a, b) is 1 / (1 + the zones nearer to a than b is), by `seconds(a, b)`.
template <typename Seconds>
Grid<float> Closeness(int size, Seconds seconds) {
  Grid<float> closeness(size, size);
  std::vector<float> sorted;
  for (int a = 0; a < size; ++a) {
    sorted.clear();
    for (int b = 1; b < size; ++b) {
      if (b != a) sorted.push_back(seconds(a, b));
    }
    std::ranges::sort(sorted);
    for (int b = 0; b < size; ++b) {
      const auto nearer = std::ranges::lower_bound(sorted, seconds(a, b)) - sorted.begin();
      closeness(a, b) = 1 / static_cast<float>(1 + nearer);
    }
  }
  return closeness;
}

class Extractor {
 public:
  Extractor(const ZoneGraph& graph, const ZoneIdScheme& scheme, const History& history)
      : graph_(graph),
        size_(graph.size()),
        ids_(ParseIds(graph, scheme)),
        precedents_(history.LookUp(graph, ids_)),
        features_{{size_, kNodeLayout.width()}, {size_ * size_, kPairLayout.width()}} {}

  Features Run() && {
    AddTravel();
    for (int node = 0; node < size_; ++node) {
      AddIds(node);
      AddHistory(node);
    }
    return std::move(features_);
  }

 private:
  Columns NodeColumns(int node, FeatureBlock block) { return {features_.nodes.Row(node), block}; }
  Columns PairColumns(int from, int to, FeatureBlock block) {
    return {features_.pairs.Row(from * size_ + to), block};
  }
  bool Comparable(int a, int b) const {
    return a != b && !ids_[a].fields.empty() && !ids_[b].fields.empty();
  }

  void AddTravel() {
    const Grid<float>& least = graph_.least_seconds;
    const Grid<float>& mean = graph_.mean_seconds;
    const auto zones = static_cast<float>(size_ - 1);
    std::vector<float> mean_out(size_);
    float mean_to_end = 0;
    float spread = 10;  // The usual time between two of the route's stops.
    for (int from = 0; from < size_; ++from) {
      for (int to = 1; to < size_; ++to) mean_out[from] += mean(from, to) / zones;
      mean_to_end += mean(from, 0) / zones;
      if (from > 0) spread += mean_out[from] / zones;
    }
    const Grid<float> next_by_least = Closeness(size_, [&](int a, int b) { return least(a, b); });
    const Grid<float> next_by_mean = Closeness(size_, [&](int a, int b) { return mean(a, b); });
    const Grid<float> last_by_least = Closeness(size_, [&](int a, int b) { return least(b, a); });

    for (int from = 0; from < size_; ++from) {
      const bool origin = from == 0;
      NodeColumns(from, kNodeLayout.travel)
          .Add(origin, graph_.round_trip, graph_.open_end, std::log(zones / 20), LogSeconds(spread),
               std::log1p(graph_.nodes[from].stop_count) - 2, LogSeconds(mean(from, from)),
               LogSeconds(mean_out[from]) - LogSeconds(spread), LogSeconds(least(0, from)),
               origin ? 0 : 2 * (mean(0, from) - mean_out[0]) / spread,
               origin ? 0 : 2 * (mean(from, 0) - mean_to_end) / spread, next_by_least(0, from),
               last_by_least(0, from));
      for (int to = 0; to < size_; ++to) {
        const float usual = to == 0 ? mean_to_end : mean_out[from];
        PairColumns(from, to, kPairLayout.travel)
            .Add(origin, from == to, LogSeconds(least(from, to)), LogSeconds(mean(from, to)),
                 LogSeconds(mean(from, to)) - LogSeconds(spread),
                 from == to ? 0 : (mean(from, to) - usual) / spread,
                 5 * (LogSeconds(mean(from, to)) - LogSeconds(mean(to, from))) *
                     (origin || to == 0 ? 0.0F : 1.0F),
                 next_by_least(from, to), next_by_mean(from, to), last_by_least(to, from));
      }
    }
  }

  void AddIds(int from) {
    const ParsedZoneId& own = ids_[from];
    // Whether a sibling comes after, or before, this zone's group at each level.
    std::array<std::array<bool, 2>, kLevelCount> has_sibling{};
    for (int to = 0; to < size_; ++to) {
      if (!Comparable(from, to)) continue;
      const ParsedZoneId& other = ids_[to];
      const auto [level, ascending] = KinshipOf(own, other);
      if (to > 0) has_sibling[level][ascending ? 0 : 1] = true;
      Columns columns = PairColumns(from, to, kPairLayout.ids);
      columns.Add(graph_.nodes[from].zone == graph_.nodes[to].zone, level < kBlockLevel,
                  level < kDistrictLevel, ascending);
      for (int field = 0; field < std::min(Size(own.fields), Size(other.fields)); ++field) {
        const double step = other.fields[field].value - own.fields[field].value;
        columns.Add(other.fields[field] == own.fields[field], step == 1, step > 0,
                    step > 0 ? 1 / (1 + step / 2) : 0);
      }
    }
    Columns columns = NodeColumns(from, kNodeLayout.ids);
    columns.Add(!own.fields.empty());
    for (const auto& [after, before] : has_sibling) columns.Add(after, before);
  }

  void AddHistory(int from) {
    Columns by_id = NodeColumns(from, kNodeLayout.id_history);
    for (int level = 0; level < kLevelCount; ++level) {
      AddTallies(precedents_.by_id[level], from, kPairLayout.id_history.first + 4 * level, by_id);
      by_id.Add(precedents_.lean[level][from]);
    }
    Columns by_place = NodeColumns(from, kNodeLayout.place_history);
    AddTallies(precedents_.by_place, from, kPairLayout.place_history.first, by_place);

    for (int to = 0; to < size_; ++to) {
      if (!Comparable(from, to)) continue;
      const auto [level, ascending] = KinshipOf(ids_[from], ids_[to]);
      const float lean = precedents_.lean[level][from];
      PairColumns(from, to, {kPairLayout.id_history.first + 4 * kLevelCount + level, 1})
          .Add(ascending ? lean : -lean);
    }
  }

  // Four columns for each pair from `first_column`, and the node's net precedence over the rest.
  void AddTallies(const Grid<Precedents::Tally>& tallies, int from, int first_column,
                  Columns& node_columns) {
    float net = 0;
    float seen = 0;
    for (int to = 0; to < size_; ++to) {
      const auto [earlier, adjacent] = tallies(from, to);
      const float together = earlier + tallies(to, from).earlier;
      const float balance = Balance(tallies, from, to);
      PairColumns(from, to, {first_column, 4})
          .Add(std::log1p(earlier), std::log1p(adjacent), balance, adjacent / (together + 1));
      net += to > 0 ? balance : 0;
      seen += together;
    }
    const auto size = static_cast<float>(size_);
    node_columns.Add(3 * net / size, std::log1p(seen / size));
  }

  const ZoneGraph& graph_;
  int size_;
  std::vector<ParsedZoneId> ids_;
  Precedents precedents_;
  Features features_;
};

}  // namespace

Features ComputeFeatures(const ZoneGraph& graph, const ZoneIdScheme& scheme,
                         const History& history) {
  return Extractor(graph, scheme, history).Run();
}

}  // namespace zoneroute
