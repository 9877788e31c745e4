#include "core/search/fleet/plan/nearness.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <limits>
#include <utility>

#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

constexpr int kListed = Nearness::kListed;
constexpr float kWaitingShare = 0.1;
constexpr int kUsualRank = 10;

// A rank is a remoteness, as a float, whose low bits have given way to a stop's column. Positive
// floats order as their bits do. Columns are counted round from the list's owner, so that ties are
// broken differently for each, and lists do not all look alike.
using Rank = int32_t;
constexpr Rank kColumnBits = kMaxStops - 1;
constexpr Rank kForbidden = std::numeric_limits<Rank>::max();

float RemotenessOf(Rank rank) { return std::bit_cast<float>(rank & ~kColumnBits); }

// What a rank needs of the stops, by column, in plain lists that vectorise.
struct Sites {
  std::vector<float> earliest;
  std::vector<float> latest;
  std::vector<float> service;
  std::vector<Rank> barred;  // kForbidden for a stop that no list may hold, and otherwise 0.
};

// Below AVX-512 no instruction converts 64-bit integers. But one below 2^52 can take the place of a
// double's mantissa.
float ToFloat(Ticks ticks) {
  constexpr double kShift = 0x1p52;
  return static_cast<float>(std::bit_cast<double>(CountOf(ticks) | std::bit_cast<int64_t>(kShift)) -
                            kShift);
}

// Ranks each stop as the one just before `owner`, or just after it.
template <bool kBefore>
ZR_VECTORISED void RankAll(const Sites& sites, const Ticks* legs, int owner,
                           Rank* __restrict ranks) {
  constexpr float kRounding = 1 + 1e-6F;
  const int count = Size(sites.barred);
  for (int stop = 0; stop < count; ++stop) {
    const int from = kBefore ? stop : owner;
    const int to = kBefore ? owner : stop;
    const float leg = ToFloat(legs[stop]);
    const float waiting = sites.earliest[to] - sites.latest[from] - leg;
    const float remoteness =
        leg - sites.service[from] + kWaitingShare / 2 * (waiting + std::abs(waiting));
    const Rank rank =
        (std::bit_cast<Rank>(remoteness) & ~kColumnBits) | ((stop - owner) & kColumnBits);
    const bool too_late = sites.earliest[from] + leg > sites.latest[to] * kRounding;
    ranks[stop] = (too_late ? kForbidden : rank) | sites.barred[stop];
  }
}

// A rank that at least kListed do not exceed, and not many more. It spares sorting them all.
ZR_VECTORISED Rank RoughCutOff(std::span<const Rank> ranks) {
  constexpr int kLanes = 64;
  std::array<Rank, kLanes> least{};
  least.fill(kForbidden);
  for (int first = 0; first < Size(ranks); first += kLanes) {
    const int count = std::min(kLanes, Size(ranks) - first);
    for (int lane = 0; lane < count; ++lane) {
      const Rank rank = ranks[first + lane];
      least[lane] = rank < least[lane] ? rank : least[lane];
    }
  }
  Rank cut_off = kForbidden - 1;
  for (const Rank own : least) {
    int not_above = 0;
    for (const Rank other : least) not_above += other <= own ? 1 : 0;
    cut_off = std::min(cut_off, not_above >= kListed ? own : kForbidden);
  }
  return cut_off;
}

// The least kListed of distinct ranks, ascending. For so few, counting beats a sort's branches.
ZR_VECTORISED std::vector<Rank> Least(std::span<Rank> ranks) {
  constexpr int kMostToCount = 128;
  if (Size(ranks) > kMostToCount) {
    std::ranges::nth_element(ranks, ranks.begin() + kListed);
    ranks = ranks.first(kListed);
  }
  std::vector<Rank> least(ranks.size());
  for (const Rank own : ranks) {
    int below = 0;
    for (const Rank other : ranks) below += other < own ? 1 : 0;
    least[below] = own;
  }
  least.resize(std::min(Size(least), kListed));
  return least;
}

class Ranker {
 public:
  Ranker(const Instance& instance, std::span<const Node> stops)
      : legs_(instance.legs()), ranks_(instance.stop_count()) {
    // Just short of a missing road, whatever the rounding.
    const float last_moment = ToFloat(instance.never()) * (1 - 1e-5F);
    for (int column = 0; column < instance.node_count(); ++column) {
      const Instance::Site& site = instance.site(legs_.NodeAt(column));
      sites_.earliest.push_back(ToFloat(site.window.earliest));
      sites_.latest.push_back(std::min<float>(Roughly(site.window.tolerated), last_moment));
      sites_.service.push_back(ToFloat(site.service));
    }
    sites_.barred.assign(instance.stop_count(), kForbidden);
    for (const Node stop : stops) sites_.barred[legs_.ColumnOf(stop)] = 0;
  }

  // Fills `list`, and returns its ranks.
  template <bool kBefore>
  std::vector<Rank> List(Node owner, std::span<Neighbour<Ticks>> list) {
    const LegColumn column = legs_.ColumnOf(owner);
    const std::span<const Ticks> legs = kBefore ? legs_.To(owner) : legs_.From(owner);
    RankAll<kBefore>(sites_, legs.data(), column, ranks_.data());
    if (column < Size(ranks_)) ranks_[column] = kForbidden;
    const Rank cut_off = RoughCutOff(ranks_);
    size_t count = 0;
    for (const Rank rank : ranks_) {
      ranks_[count] = rank;
      count += rank <= cut_off ? 1 : 0;
    }
    std::vector<Rank> least = Least(std::span(ranks_).first(count));
    std::ranges::transform(least, list.begin(), [&](Rank rank) {
      return Neighbour<Ticks>{StopOf(rank, owner), legs[(rank + column) & kColumnBits]};
    });
    return least;
  }

  Node StopOf(Rank rank, Node owner) const {
    return legs_.NodeAt((rank + legs_.ColumnOf(owner)) & kColumnBits);
  }

 private:
  const LegTable& legs_;
  Sites sites_;
  std::vector<Rank> ranks_;
};

// A few remote stops, or huge numbers for closed roads, must not set the scale.
double RobustMean(std::vector<double> values) {
  constexpr double kMostOverMedian = 8;
  std::ranges::sort(values);
  const double most = kMostOverMedian * values[values.size() / 2];
  double sum = 0;
  for (const double value : values) sum += std::min(value, most);
  return sum / Size(values);
}

}  // namespace

Nearness::Nearness(const Instance& instance, std::span<const Node> stops)
    : lists_(instance.node_count()), around_(instance.stop_count()) {
  static_assert(std::has_single_bit(unsigned{kMaxStops}));
  Ranker ranker(instance, stops);
  for (Node start = instance.stop_count(); start < instance.node_count(); ++start)
    lists_[start].after_count = Size(ranker.List</*kBefore=*/false>(start, lists_[start].after));
  std::vector<Node> last_listed_by(instance.stop_count(), -1);
  std::vector<Rank> both;
  std::vector<double> drives;
  for (const Node stop : stops) {
    Lists& own = lists_[stop];
    const std::vector<Rank> before = ranker.List</*kBefore=*/true>(stop, own.before);
    const std::vector<Rank> after = ranker.List</*kBefore=*/false>(stop, own.after);
    own.before_count = Size(before);
    own.after_count = Size(after);
    both.clear();
    std::ranges::merge(before, after, std::back_inserter(both));
    for (int place = 0; place < kListed && !both.empty(); place += kBlock)
      own.radii[place / kBlock] = RemotenessOf(both[std::min(2 * place, Size(both) - 1)]);
    std::vector<int16_t>& around = around_[stop];
    around.reserve(both.size() + 1);
    around.push_back(static_cast<int16_t>(stop));
    double usual = 0;
    for (const Rank rank : both) {
      const Node other = ranker.StopOf(rank, stop);
      if (std::exchange(last_listed_by[other], stop) == stop) continue;
      // Stops that share a location tell nothing of the distances.
      if (Size(around) <= kUsualRank || usual == 0) usual = RemotenessOf(rank);
      around.push_back(static_cast<int16_t>(other));
    }
    if (usual > 0) drives.push_back(usual);
  }
  usual_drive_ = 1 + (drives.empty() ? Roughly(instance.never()) / 100 : RobustMean(drives));
}

}  // namespace zoneroute
