#include "core/policy/features/features.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

constexpr int kTallyColumns = 4;  // For each pair, from one table of tallies.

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

float Sign(bool positive) { return positive ? 1 : -1; }

// Most counts are 0, and the library's log1p is several times slower than its log.
float LogCount(float count) { return count > 0 ? std::log(1 + count) : 0; }

ZR_VECTORISED int CountBelow(std::span<const float> values, float bound) {
  int count = 0;
  for (const float value : values) count += value < bound ? 1 : 0;
  return count;
}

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
  std::vector<float> zones;
  for (int a = 0; a < size; ++a) {
    zones.clear();
    for (int b = 1; b < size; ++b) {
      if (b != a) zones.push_back(seconds(a, b));
    }
    for (int b = 0; b < size; ++b) {
      closeness(a, b) = 1 / static_cast<float>(1 + CountBelow(zones, seconds(a, b)));
    }
  }
  return closeness;
}

Grid<float> LogSeconds(const Grid<float>& seconds) {
  Grid<float> logs = seconds;
  for (int row = 0; row < logs.rows(); ++row) {
    for (float& cell : logs.Row(row)) cell = LogSeconds(cell);
  }
  return logs;
}

// Absent for a node and itself, and where either id has no fields.
Grid<std::optional<Kinship>> Relate(std::span<const ParsedZoneId> ids) {
  Grid<std::optional<Kinship>> kinships(Size(ids), Size(ids));
  for (int a = 0; a < Size(ids); ++a) {
    for (int b = 0; b < Size(ids); ++b) {
      if (a == b || ids[a].fields.empty() || ids[b].fields.empty()) continue;
      kinships(a, b) = KinshipOf(ids[a], ids[b]);
    }
  }
  return kinships;
}

class Extractor {
 public:
  Extractor(const ZoneGraph& graph, const ZoneIdScheme& scheme, const History& history)
      : graph_(graph),
        size_(graph.size()),
        ids_(ParseIds(graph, scheme)),
        kinships_(Relate(ids_)),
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
    const Grid<float> log_mean = LogSeconds(mean);
    const float log_spread = LogSeconds(spread);
    const Grid<float> next_by_least = Closeness(size_, [&](int a, int b) { return least(a, b); });
    const Grid<float> next_by_mean = Closeness(size_, [&](int a, int b) { return mean(a, b); });
    const Grid<float> last_by_least = Closeness(size_, [&](int a, int b) { return least(b, a); });

    for (int from = 0; from < size_; ++from) {
      const bool origin = from == 0;
      NodeColumns(from, kNodeLayout.travel)
          .Add(origin, graph_.round_trip, graph_.open_end, std::log(zones / 20), log_spread,
               std::log1p(graph_.nodes[from].stop_count) - 2, log_mean(from, from),
               LogSeconds(mean_out[from]) - log_spread, LogSeconds(least(0, from)),
               origin ? 0 : 2 * (mean(0, from) - mean_out[0]) / spread,
               origin ? 0 : 2 * (mean(from, 0) - mean_to_end) / spread, next_by_least(0, from),
               last_by_least(0, from));
      for (int to = 0; to < size_; ++to) {
        const float usual = to == 0 ? mean_to_end : mean_out[from];
        PairColumns(from, to, kPairLayout.travel)
            .Add(origin, from == to, LogSeconds(least(from, to)), log_mean(from, to),
                 log_mean(from, to) - log_spread,
                 from == to ? 0 : (mean(from, to) - usual) / spread,
                 5 * (log_mean(from, to) - log_mean(to, from)) * (origin || to == 0 ? 0.0F : 1.0F),
                 next_by_least(from, to), next_by_mean(from, to), last_by_least(to, from));
      }
    }
  }

  void AddIds(int from) {
    const ParsedZoneId& own = ids_[from];
    if (own.fields.empty()) return;
    // Whether a sibling comes after, or before, this zone's group at each level.
    std::array<std::array<bool, 2>, kLevelCount> has_sibling{};
    for (int to = 0; to < size_; ++to) {
      const std::optional<Kinship> kinship = kinships_(from, to);
      if (!kinship) continue;
      if (to > 0) has_sibling[kinship->level][kinship->ascending ? 0 : 1] = true;
      AddIdPair(from, to, *kinship);
    }
    Columns columns = NodeColumns(from, kNodeLayout.ids);
    columns.Add(1);
    for (const auto& [after, before] : has_sibling) columns.Add(after, before);
  }

  void AddIdPair(int from, int to, Kinship kinship) {
    Columns columns = PairColumns(from, to, kPairLayout.ids);
    columns.Add(graph_.nodes[from].zone == graph_.nodes[to].zone, kinship.level < kBlockLevel,
                kinship.level < kDistrictLevel, kinship.ascending);
    const std::vector<ParsedZoneId::Field>& own = ids_[from].fields;
    const std::vector<ParsedZoneId::Field>& other = ids_[to].fields;
    for (int field = 0; field < std::min(Size(own), Size(other)); ++field) {
      const double step = other[field].value - own[field].value;
      columns.Add(other[field] == own[field], step == 1, step > 0,
                  step > 0 ? 1 / (1 + step / 2) : 0);
    }
  }

  void AddHistory(int from) {
    Columns by_id = NodeColumns(from, kNodeLayout.id_history);
    for (int level = 0; level < kLevelCount; ++level) {
      AddTallies(precedents_.by_id[level], from,
                 kPairLayout.id_history.first + kTallyColumns * level, by_id);
      by_id.Add(precedents_.lean[level][from]);
    }
    Columns by_place = NodeColumns(from, kNodeLayout.place_history);
    AddTallies(precedents_.by_place, from, kPairLayout.place_history.first, by_place);

    for (int to = 0; to < size_; ++to) {
      if (const std::optional<Kinship> kinship = kinships_(from, to)) AddHabits(from, to, *kinship);
    }
  }

  // How much drivers favour a step in this direction. Each level has its own columns.
  void AddHabits(int from, int to, Kinship kinship) {
    constexpr int kFirst = kPairLayout.id_history.first + kTallyColumns * kLevelCount;
    constexpr int kWidth = 1 + kScopeCount;
    const auto [level, ascending, onward] = kinship;
    Columns columns = PairColumns(from, to, {kFirst + kWidth * level, kWidth});
    columns.Add(Sign(ascending) * precedents_.lean[level][from]);
    if (ids_[from].region_key != ids_[to].region_key) return;
    for (const float flow : precedents_.flow[level][from]) columns.Add(Sign(onward) * flow);
  }

  // Each pair's columns from `first_column`, and the node's net precedence over the rest.
  void AddTallies(const Grid<Precedents::Tally>& tallies, int from, int first_column,
                  Columns& node_columns) {
    float net = 0;
    float seen = 0;
    for (int to = 0; to < size_; ++to) {
      const auto [earlier, adjacent] = tallies(from, to);
      const float together = earlier + tallies(to, from).earlier;
      const float balance = Balance(tallies, from, to);
      PairColumns(from, to, {first_column, kTallyColumns})
          .Add(LogCount(earlier), LogCount(adjacent), balance, adjacent / (together + 1));
      net += to > 0 ? balance : 0;
      seen += together;
    }
    const auto size = static_cast<float>(size_);
    node_columns.Add(3 * net / size, std::log1p(seen / size));
  }

  const ZoneGraph& graph_;
  int size_;
  std::vector<ParsedZoneId> ids_;
  Grid<std::optional<Kinship>> kinships_;
  Precedents precedents_;
  Features features_;
};

}  // namespace

Features ComputeFeatures(const ZoneGraph& graph, const ZoneIdScheme& scheme,
                         const History& history) {
  return Extractor(graph, scheme, history).Run();
}

}  // namespace zoneroute
