#include "core/search/team/detours.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

constexpr Coarse kTop = 16'000;  // Two of these can be added.
constexpr Coarse kNoPlace = std::numeric_limits<Coarse>::max();
constexpr int kLanes = 16;
constexpr int32_t kStopBits = 2 * kMaxStops - 1;

int Padded(int count) { return (count + kLanes - 1) / kLanes * kLanes; }

// One arc of a tour, as the kernels take it.
struct Gap {
  const Coarse* from_tail;
  const Coarse* to_head;
  Coarse arc;
  Coarse leaves;  // With windows: the earliest start at the tail,
  Coarse due;     // and the latest at the head.
};

ZR_VECTORISED void LowerByGap(const Gap gap, Coarse* __restrict row, int width) {
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    row[stop] =
        std::min(row[stop], static_cast<Coarse>(gap.from_tail[stop] + gap.to_head[stop] - gap.arc));
  }
}

ZR_VECTORISED void LowerByTimedGap(const Gap gap, const Coarse* earliest, const Coarse* latest,
                                   Coarse* __restrict row, int width) {
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    const Coarse start =
        std::max(static_cast<Coarse>(gap.leaves + gap.from_tail[stop]), earliest[stop]);
    const Coarse last_start =
        std::min(static_cast<Coarse>(gap.due - gap.to_head[stop]), latest[stop]);
    const auto detour = static_cast<Coarse>(gap.from_tail[stop] + gap.to_head[stop] - gap.arc);
    row[stop] = std::min(row[stop], start <= last_start ? detour : kNoPlace);
  }
}

// Positive floats order as their bits do. With the stop in the lowest bits, a plain maximum finds
// both the best score and its owner.
ZR_VECTORISED int32_t BestKey(const Coarse* row, const float* weights, const float* loads,
                              int width, int spare_time, float spare_load, float damping) {
  int32_t best = 0;
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    const int detour = row[stop];
    const float score = weights[stop] / (static_cast<float>(std::max(detour, 0)) + damping);
    const int32_t fits = -static_cast<int32_t>(detour <= spare_time) &
                         -static_cast<int32_t>(loads[stop] <= spare_load);
    best = std::max(best, ((std::bit_cast<int32_t>(score) & ~kStopBits) | stop) & fits);
  }
  return best;
}

// Windows need the whole clock. Without them, only the legs that a van can drive need to be told
// apart.
Ticks SpanToCover(const Fleet& fleet) {
  if (fleet.has_windows()) return fleet.never();
  Ticks longest = 0;
  for (Node from = 0; from < fleet.node_count(); ++from) {
    for (Node to = 0; to < fleet.node_count(); ++to) {
      const Ticks leg = fleet.Leg(from, to);
      longest = std::max(longest, leg < fleet.never() ? leg : 0);
    }
  }
  return longest;
}

}  // namespace

Detours::Detours(const Fleet& fleet)
    : fleet_(fleet),
      width_(Padded(fleet.stop_count())),
      unit_(SpanToCover(fleet) / (kTop - 2) + 1),
      per_tick_(1 / static_cast<double>(unit_)),
      from_(fleet.node_count(), Padded(fleet.node_count())),
      to_(from_),
      earliest_(width_),
      latest_(width_),
      loads_(width_) {
  for (Node from = 0; from < fleet.node_count(); ++from) {
    for (Node to = 0; to < fleet.node_count(); ++to) {
      from_(from, to) = to_(to, from) = Down(fleet.Leg(from, to));
    }
  }
  for (Node stop = 0; stop < fleet.stop_count(); ++stop) {
    earliest_[stop] = Down(fleet.site(stop).earliest);
    latest_[stop] = Up(fleet.site(stop).latest);
    loads_[stop] = static_cast<float>(fleet.site(stop).load);
  }
}

// The factors outweigh the rounding of the product.
Coarse Detours::Down(Ticks ticks) const {
  return static_cast<Coarse>(
      std::min<double>(static_cast<double>(ticks) * per_tick_ * (1 - 1e-12), kTop));
}

Coarse Detours::Up(Ticks ticks) const {
  return static_cast<Coarse>(
      std::min<double>(static_cast<double>(ticks) * per_tick_ * (1 + 1e-12) + 1, 2 * kTop));
}

void Detours::Measure(const Tour& tour, DetourRow& row) const {
  row.assign(width_, kNoPlace);
  Lower(tour, 0, tour.cut_count() - 1, row);
}

void Detours::NoteInsertion(const Tour& tour, int position, DetourRow& row) const {
  Lower(tour, position - 1, position, row);
}

void Detours::Lower(const Tour& tour, int first_cut, int last_cut, DetourRow& row) const {
  for (int cut = first_cut; cut <= last_cut; ++cut) {
    Gap gap = {&from_(tour.at(cut), 0), &to_(tour.at(cut + 1), 0), Up(tour.ArcAt(cut))};
    if (tour.is_timed()) {
      gap.leaves = Down(tour.EarliestAt(cut));
      gap.due = Up(tour.LatestAt(cut + 1));
      LowerByTimedGap(gap, earliest_.data(), latest_.data(), row.data(), width_);
    } else {
      LowerByGap(gap, row.data(), width_);
    }
  }
}

Detours::Pick Detours::Best(const Tour& tour, const DetourRow& row, std::span<const float> weights,
                            float damping) const {
  const int32_t key =
      BestKey(row.data(), weights.data(), loads_.data(), width_, Up(tour.spare_time()),
              static_cast<float>(tour.spare_load()), damping);
  return {std::bit_cast<float>(key & ~kStopBits), key & kStopBits};
}

bool Detours::SeemsToFit(const Tour& tour, const DetourRow& row, Node stop) const {
  return row[stop] <= Up(tour.spare_time()) &&
         loads_[stop] <= static_cast<float>(tour.spare_load());
}

std::optional<Detours::Insertion> Detours::Cheapest(const Tour& tour, Node stop,
                                                    DetourRow& row) const {
  std::optional<Insertion> found;
  if (fleet_.site(stop).load <= tour.spare_load()) {
    // The bound is mostly tight, and then rules out nearly every cut at a glance.
    const Ticks likely = std::min((row[stop] + 4) * unit_, tour.spare_time());
    found = CheapestUpTo(tour, stop, likely);
    if (!found && likely < tour.spare_time()) found = CheapestUpTo(tour, stop, tour.spare_time());
  }
  if (!found) row[stop] = kNoPlace;
  return found;
}

std::optional<Detours::Insertion> Detours::CheapestUpTo(const Tour& tour, Node stop,
                                                        Ticks ceiling) const {
  const Coarse* const to_stop = &to_(stop, 0);
  const Coarse* const from_stop = &from_(stop, 0);
  std::optional<Insertion> best;
  for (int cut = 0; cut < tour.cut_count(); ++cut) {
    const Ticks at_least =
        (to_stop[tour.at(cut)] + from_stop[tour.at(cut + 1)]) * unit_ - tour.ArcAt(cut);
    if (at_least > ceiling) continue;
    const Ticks added = tour.AddedBy(stop, cut);
    if (added > ceiling || (tour.is_timed() && tour.OverrunWith(stop, cut) > 0)) continue;
    best = {cut, added};
    ceiling = added - 1;
  }
  return best;
}

}  // namespace zoneroute
