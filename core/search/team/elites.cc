#include "core/search/team/elites.h"

#include <algorithm>
#include <functional>

namespace zoneroute {
namespace {

constexpr double kSharedArcsWhenAlike = 0.9;
constexpr double kGraftShare = 0.8;

constexpr Node kHome = -1;
constexpr Node kUnserved = -2;

// For each stop, what comes next.
std::vector<Node> Successors(const TeamOrders& orders, int stop_count) {
  std::vector<Node> next(stop_count, kUnserved);
  for (const StopOrder& order : orders) {
    for (int place = 0; place < Size(order); ++place) {
      next[order[place]] = place + 1 < Size(order) ? order[place + 1] : kHome;
    }
  }
  return next;
}

// An arc counts as shared in either direction.
bool AreAlike(const std::vector<Node>& ours, const std::vector<Node>& theirs) {
  int arcs = 0;
  int shared = 0;
  for (Node stop = 0; stop < Size(ours); ++stop) {
    const Node next = ours[stop];
    if (next == kUnserved) continue;
    ++arcs;
    if (theirs[stop] == next || (next != kHome && theirs[next] == stop)) ++shared;
  }
  return shared >= kSharedArcsWhenAlike * arcs;
}

}  // namespace

void Elites::Offer(const TeamSolution& solution) {
  const std::vector<Node> ours = Successors(solution.orders, fleet_.stop_count());
  const auto is_alike = [&](const TeamSolution& other) {
    return AreAlike(ours, Successors(other.orders, fleet_.stop_count()));
  };
  const auto worse =
      std::ranges::upper_bound(ranked_, solution.yield, std::greater(), &TeamSolution::yield);
  if (std::any_of(ranked_.begin(), worse, is_alike)) return;
  const auto added = ranked_.insert(worse, solution);
  ranked_.erase(std::remove_if(added + 1, ranked_.end(), is_alike), ranked_.end());
}

Roster Elites::Breed(int among, Random& random) const {
  const int count = std::min(among, Size(ranked_));
  const int parent = random.Below(count);
  Roster roster(fleet_, ranked_[parent].orders);
  if (count > 1 && fleet_.van_count() > 1 && random.Chance(kGraftShare)) {
    Graft(ranked_[random.Other(parent, count)].orders, roster, random);
  }
  return roster;
}

// Each tour replaces the one that it overlaps most, among those of vans like its own.
void Elites::Graft(const TeamOrders& donor, Roster& roster, Random& random) const {
  std::vector<int> free = Sequence(fleet_.van_count());
  std::vector<int> givers = free;
  random.Shuffle(givers);
  givers.resize(random.Between(1, fleet_.van_count() / 2));
  for (const int giver : givers) {
    const auto taker = std::ranges::max_element(free, {}, [&](int van) {
      const auto is_its = [&](Node stop) { return roster.van_of(stop) == van; };
      return std::pair(fleet_.van(van) == fleet_.van(giver),
                       std::ranges::count_if(donor[giver], is_its));
    });
    roster.Assign(*taker, donor[giver]);
    free.erase(taker);
  }
}

}  // namespace zoneroute
