#include "core/policy/features/history.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"

#include "core/policy/features/map_cells.h"

namespace zoneroute {
namespace {

using Token = PairCounts::Token;

// The names under which things are counted. Their fingerprints are in checkpoints.
class Names {
 public:
  explicit Names(const ZoneGraph& graph)
      : prefix_(absl::StrCat(graph.depot_id.size(), ":", graph.depot_id, ":")) {}

  std::string Depot() const { return prefix_; }
  std::string Ascent() const { return prefix_ + "ascent"; }
  std::string Onward(int level) const { return absl::StrCat(prefix_, "onward", level); }
  std::string Cell(MapCell cell) const {
    return absl::StrCat(prefix_, "@", cell.row, ",", cell.column);
  }
  std::string Group(const ParsedZoneId& id, int level) const {
    return id.has_zone() ? absl::StrCat(prefix_, level, "#", id.group_keys[level]) : Depot();
  }
  std::string Route(std::string_view key) const { return absl::StrCat(prefix_, "route", key); }
  // The group that holds the zone's group at `level`.
  std::string Parent(const ParsedZoneId& id, int level) const {
    return level + 1 < kLevelCount ? Group(id, level + 1) : Depot();
  }
  // The area is blank for a node with no position.
  std::array<std::string, kScopeCount> Scopes(const ZoneGraph::Node& node,
                                              const ParsedZoneId& id) const {
    std::string area;
    if (node.centre) {
      const MapCell cell = CellAt(*node.centre);  // An area is four cells each way.
      area = absl::StrCat(prefix_, "area", cell.row >> 2, ",", cell.column >> 2);
    }
    return {Depot(), absl::StrCat(prefix_, "region", id.region_key), std::move(area),
            Group(id, kDistrictLevel)};
  }

 private:
  std::string prefix_;
};

// Each token once, ordered by its mean place in `steps`.
std::vector<Token> Distinct(std::span<const Token> steps) {
  std::vector<Token> distinct;
  absl::flat_hash_map<Token, std::pair<double, int>> places;
  for (int place = 0; place < Size(steps); ++place) {
    auto& [sum, count] = places[steps[place]];
    sum += place;
    if (++count == 1) distinct.push_back(steps[place]);
  }
  std::ranges::stable_sort(distinct, {}, [&](Token token) {
    const auto [sum, count] = places[token];
    return sum / count;
  });
  return distinct;
}

// Adds a route to the counts some number of times.
class RouteCounter {
 public:
  RouteCounter(const ZoneGraph& graph, int times, bool only_kept_pairs, PairCounts& counts)
      : graph_(graph),
        names_(graph),
        times_(times),
        only_kept_pairs_(only_kept_pairs),
        counts_(counts) {}

  void Count(std::span<const ParsedZoneId> ids, const NodeOrder& order) {
    for (int level = 0; level < kLevelCount; ++level) {
      std::vector<Token> groups;
      for (const int node : order) groups.push_back(TokenOf(names_.Group(ids[node], level)));
      CountSteps(groups);
    }
    std::vector<Token> cells;
    for (const int node : order) {
      if (const std::optional<Position>& centre = graph_.nodes[node].centre) {
        cells.push_back(TokenOf(names_.Cell(CellAt(*centre))));
      }
    }
    CountSteps(cells);
    CountDirections(ids, order);
  }

 private:
  using Counts = PairCounts::Counts;

  Token TokenOf(std::string_view name) { return counts_.Intern(name); }

  void Raise(Token first, Token second, int32_t Counts::* count) {
    Counts* pair = only_kept_pairs_ ? counts_.IfKept(first, second) : &counts_.At(first, second);
    if (pair != nullptr) pair->*count += times_;
  }

  void CountSteps(std::span<const Token> steps) {
    const Token depot = TokenOf(names_.Depot());
    const std::vector<Token> order = Distinct(steps);
    Token previous = depot;
    for (int place = 0; place < Size(order); ++place) {
      const Token token = order[place];
      Raise(previous, token, &Counts::adjacent);
      for (int later = place + 1; later < Size(order); ++later) {
        Raise(token, order[later], &Counts::earlier);
      }
      if (2 * place + 1 < Size(order)) Raise(depot, token, &Counts::earlier);
      if (2 * place + 1 > Size(order)) Raise(token, depot, &Counts::earlier);
      previous = token;
    }
    if (previous != depot) Raise(previous, depot, &Counts::adjacent);
  }

  void CountDirections(std::span<const ParsedZoneId> ids, const NodeOrder& order) {
    const Token ascent = TokenOf(names_.Ascent());
    for (int place = 1; place < Size(order); ++place) {
      const int from = order[place - 1];
      const ParsedZoneId& id = ids[order[place]];
      if (id.fields.empty()) break;
      const auto [level, ascending, onward] = KinshipOf(ids[from], id);
      Vote(TokenOf(names_.Parent(id, level)), ascent, ascending);
      if (ids[from].region_key != id.region_key) continue;
      const Token motion = TokenOf(names_.Onward(level));
      for (const std::string& scope : names_.Scopes(graph_.nodes[from], ids[from])) {
        if (!scope.empty()) Vote(TokenOf(scope), motion, onward);
      }
    }
  }

  // A vote for `motion` counts as `voter` before it, and one against as after it.
  void Vote(Token voter, Token motion, bool in_favour) {
    Raise(in_favour ? voter : motion, in_favour ? motion : voter, &Counts::earlier);
  }

  const ZoneGraph& graph_;
  Names names_;
  int times_;
  bool only_kept_pairs_;
  PairCounts& counts_;
};

// What stands for a node: one token, or several that share its weight.
using Mixture = absl::InlinedVector<std::pair<Token, float>, 4>;

// Nodes share most of their tokens, so each pair of those is looked up only once.
Grid<Precedents::Tally> TallyPairs(std::vector<Mixture> nodes, const PairCounts& counts) {
  std::vector<Token> tokens;
  absl::flat_hash_map<Token, int> index_of;
  for (Mixture& node : nodes) {
    for (auto& [token, weight] : node) {
      const auto [entry, added] = index_of.try_emplace(token, Size(tokens));
      if (added) tokens.push_back(token);
      token = entry->second;
    }
  }
  const Grid<PairCounts::Counts> among = counts.Among(tokens);

  Grid<Precedents::Tally> tallies(Size(nodes), Size(nodes));
  for (int from = 0; from < Size(nodes); ++from) {
    for (int to = 0; to < Size(nodes); ++to) {
      if (from == to) continue;
      Precedents::Tally& tally = tallies(from, to);
      for (const auto& [first, first_weight] : nodes[from]) {
        for (const auto& [second, second_weight] : nodes[to]) {
          const auto [earlier, adjacent] = among(first, second);
          // Below 0 if a route was taken out that has since been corrected or partly forgotten.
          tally.earlier += first_weight * second_weight * static_cast<float>(std::max(earlier, 0));
          tally.adjacent +=
              first_weight * second_weight * static_cast<float>(std::max(adjacent, 0));
        }
      }
    }
  }
  return tallies;
}

// From -1 to 1, and shrunk towards 0 where there are few votes.
float Majority(Token voter, Token motion, const PairCounts& counts) {
  const auto in_favour = static_cast<float>(std::max(counts.Get(voter, motion).earlier, 0));
  const auto against = static_cast<float>(std::max(counts.Get(motion, voter).earlier, 0));
  return (in_favour - against) / (in_favour + against + 2);
}

}  // namespace

bool History::HasSeen(const ZoneGraph& graph, const ParsedZoneId& id) const {
  return counts_.Find(Names(graph).Group(id, kZoneLevel)) != PairCounts::kUnseen;
}

void History::Add(const ZoneGraph& graph, std::span<const ParsedZoneId> ids,
                  const NodeOrder& order) {
  RouteCounter(graph, /*times=*/1, /*only_kept_pairs=*/false, counts_).Count(ids, order);
}

void History::Recount(const ZoneGraph& graph, std::span<const ParsedZoneId> ids,
                      const NodeOrder& order, int times) {
  RouteCounter(graph, times, /*only_kept_pairs=*/true, counts_).Count(ids, order);
}

// A mark is a route's name, counted as before its depot and nowhere else. The only other name that
// can be so is that of a depot's ascent, if all of its votes were against.
std::vector<uint64_t> History::MarkedRoutes(std::span<const std::string> depots) const {
  std::vector<Names> names;
  std::vector<Token> tokens;
  for (const std::string& depot : depots) {
    tokens.push_back(counts_.Find(names.emplace_back(ZoneGraph{.depot_id = depot}).Depot()));
  }
  std::vector<uint64_t> keys = counts_.LoneNamesBefore(tokens);
  for (const Names& depot : names) std::erase(keys, Fingerprint(depot.Ascent()));
  return keys;
}

Precedents History::LookUp(const ZoneGraph& graph, std::span<const ParsedZoneId> ids) const {
  const Names names(graph);
  const Token ascent = counts_.Find(names.Ascent());
  Precedents found;
  std::vector<std::array<Token, kScopeCount>> scopes(graph.size());
  for (int node = 0; node < graph.size(); ++node) {
    std::ranges::transform(names.Scopes(graph.nodes[node], ids[node]), scopes[node].begin(),
                           [&](const std::string& name) { return counts_.Find(name); });
  }
  for (int level = 0; level < kLevelCount; ++level) {
    const Token onward = counts_.Find(names.Onward(level));
    std::vector<Mixture> groups;
    for (int node = 0; node < graph.size(); ++node) {
      const ParsedZoneId& id = ids[node];
      groups.push_back({{counts_.Find(names.Group(id, level)), 1}});
      found.lean[level].push_back(Majority(counts_.Find(names.Parent(id, level)), ascent, counts_));
      std::ranges::transform(scopes[node], found.flow[level].emplace_back().begin(),
                             [&](Token scope) { return Majority(scope, onward, counts_); });
    }
    found.by_id[level] = TallyPairs(std::move(groups), counts_);
  }

  std::vector<Mixture> places(graph.size());
  for (int node = 0; node < graph.size(); ++node) {
    if (const std::optional<Position>& centre = graph.nodes[node].centre) {
      for (const auto& [cell, weight] : CellsAround(*centre)) {
        const Token token = counts_.Find(names.Cell(cell));
        if (token != PairCounts::kUnseen) places[node].emplace_back(token, weight);
      }
    } else if (!ids[node].has_zone()) {
      places[node].emplace_back(counts_.Find(names.Depot()), 1);
    }
  }
  found.by_place = TallyPairs(std::move(places), counts_);
  return found;
}

uint64_t RouteKey(const ZoneGraph& graph, std::string_view name) {
  return Fingerprint(Names(graph).Route(name));
}

std::vector<ParsedZoneId> ParseIds(const ZoneGraph& graph, const ZoneIdScheme& scheme) {
  std::vector<ParsedZoneId> ids;
  ids.reserve(graph.nodes.size());
  for (const ZoneGraph::Node& node : graph.nodes) {
    ids.push_back(node.id.empty() ? ParsedZoneId() : scheme.Parse(node.id));
  }
  return ids;
}

}  // namespace zoneroute
