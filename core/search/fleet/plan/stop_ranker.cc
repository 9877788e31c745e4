#include "core/search/fleet/plan/stop_ranker.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

constexpr int kListed = StopRanker::kListed;
constexpr float kWaitingShare = 0.1;

// A rank is a remoteness, as a float, whose low bits have given way to a stop's column. Positive
// floats order as their bits do. Columns are counted round from the list's owner, so that ties are
// broken differently for each, and lists do not all look alike.
using Rank = int32_t;
constexpr Rank kColumnBits = kMaxStops - 1;
constexpr Rank kForbidden = std::numeric_limits<Rank>::max();

float RemotenessOf(Rank rank) { return std::bit_cast<float>(rank & ~kColumnBits); }

using Sites = StopRanker::Sites;

// Below AVX-512 no instruction converts 64-bit integers. But one below 2^52 can take the place of a
// double's mantissa.
float ToFloat(Ticks ticks) {
  constexpr double kShift = 0x1p52;
  return static_cast<float>(std::bit_cast<double>(CountOf(ticks) | std::bit_cast<int64_t>(kShift)) -
                            kShift);
}

// Of the step between two columns, with `tag` in its low bits.
inline Rank RankOf(const Sites& sites, int from, int to, Ticks ticks, Rank tag) {
  constexpr float kRounding = 1 + 1e-6F;
  const float leg = ToFloat(ticks);
  const float waiting = sites.earliest[to] - sites.latest[from] - leg;
  const float remoteness =
      leg - sites.service[from] + kWaitingShare / 2 * (waiting + std::abs(waiting));
  const Rank rank = (std::bit_cast<Rank>(remoteness) & ~kColumnBits) | (tag & kColumnBits);
  const bool too_late = sites.earliest[from] + leg > sites.latest[to] * kRounding;
  return too_late ? kForbidden : rank;
}

// Ranks each stop as the one just before `owner`, or just after it.
template <bool kBefore>
ZR_VECTORISED void RankAll(const Sites& sites, const Ticks* legs, int owner,
                           Rank* __restrict ranks) {
  const int count = Size(sites.barred);
  for (int stop = 0; stop < count; ++stop) {
    ranks[stop] =
        RankOf(sites, kBefore ? stop : owner, kBefore ? owner : stop, legs[stop], stop - owner) |
        sites.barred[stop];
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

}  // namespace

StopRanker::StopRanker(const Instance& instance, std::span<const Node> stops)
    : instance_(instance), legs_(instance.legs()), stops_(stops), ranks_(instance.stop_count()) {
  static_assert(std::has_single_bit(unsigned{kMaxStops}));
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
  if (legs_.is_whole()) return;
  const Problem& problem = instance.problem();
  tree_.emplace(problem.travel_times(), LocationsOf(ToStops(stops), problem.stops()));
}

template <bool kBefore>
std::vector<StopRanker::Entry> StopRanker::AmongAll(Node owner) {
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
  const std::vector<Rank> least = Least(std::span(ranks_).first(count));
  std::vector<Entry> entries(least.size());
  std::ranges::transform(least, entries.begin(), [&](Rank rank) {
    const int other = (rank + column) & kColumnBits;
    return Entry{legs_.NodeAt(other), RemotenessOf(rank), legs[other]};
  });
  return entries;
}

// `places` are in the list of stops. Here a rank's low bits hold its place among those.
std::vector<StopRanker::Entry> StopRanker::AmongSome(Node owner, std::span<const int> places,
                                                     bool before) const {
  std::vector<Rank> ranks;
  std::vector<Ticks> legs;
  for (const int place : places) {
    const LegColumn from = legs_.ColumnOf(before ? stops_[place] : owner);
    const LegColumn to = legs_.ColumnOf(before ? owner : stops_[place]);
    legs.push_back(legs_.Between(from, to));
    const Rank rank = RankOf(sites_, from, to, legs.back(), Size(legs) - 1);
    if (from != to && rank != kForbidden) ranks.push_back(rank);
  }
  const std::vector<Rank> least = Least(ranks);
  std::vector<Entry> entries(least.size());
  std::ranges::transform(least, entries.begin(), [&](Rank rank) {
    return Entry{stops_[places[rank & kColumnBits]], RemotenessOf(rank), legs[rank & kColumnBits]};
  });
  return entries;
}

StopRanker::Lists StopRanker::ListsOf(Node owner) {
  if (!tree_) return {AmongAll</*kBefore=*/true>(owner), AmongAll</*kBefore=*/false>(owner)};
  // Windows rule many of the nearest out.
  const int count = instance_.has_deadlines() ? 2 * kListed : kListed + 1;
  const std::vector<int> places = tree_->Nearest(instance_.site(owner).location, count);
  return {AmongSome(owner, places, /*before=*/true), AmongSome(owner, places, /*before=*/false)};
}

}  // namespace zoneroute
