#include "core/search/fleet/detours.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/base/random.h"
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
  float leaves;  // With windows: the earliest start at the tail,
  float due;     // and the latest at the head.
};

ZR_VECTORISED void LowerByGap(const Gap gap, Coarse* __restrict row, int width) {
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    row[stop] =
        std::min(row[stop], static_cast<Coarse>(gap.from_tail[stop] + gap.to_head[stop] - gap.arc));
  }
}

ZR_VECTORISED void LowerByTimedGap(const Gap gap, const float* earliest, const float* latest,
                                   Coarse* __restrict row, int width) {
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    const float opens = earliest[stop];
    const float closes = latest[stop];
    const float start = std::max(gap.leaves + static_cast<float>(gap.from_tail[stop]), opens);
    const float last_start = std::min(gap.due - static_cast<float>(gap.to_head[stop]), closes);
    const auto detour = static_cast<Coarse>(gap.from_tail[stop] + gap.to_head[stop] - gap.arc);
    row[stop] = std::min(row[stop], start <= last_start ? detour : kNoPlace);
  }
}

// Positive floats order as their bits do. With the stop in the lowest bits, a plain maximum finds
// both the best score and its owner.
ZR_VECTORISED int32_t BestKey(const Coarse* row, const float* weights, const float* loads,
                              int width, int spare_time, float spare_load, float load_price,
                              float damping) {
  int32_t best = 0;
  for (int stop = 0; stop < (width & -kLanes); ++stop) {
    const int detour = row[stop];
    const float score = weights[stop] / (static_cast<float>(std::max(detour, 0)) +
                                         load_price * loads[stop] + damping);
    const int32_t fits = -static_cast<int32_t>(detour <= spare_time) &
                         -static_cast<int32_t>(loads[stop] <= spare_load);
    best = std::max(best, ((std::bit_cast<int32_t>(score) & ~kStopBits) | stop) & fits);
  }
  return best;
}

// Any span gives true bounds. They tell most if the usual legs lie well within it, however long the
// shifts are, and whatever huge number a caller may have put for no road.
Ticks SpanToCover(const Instance& instance) {
  constexpr int kSamples = 256;
  constexpr int kUsualLegsInSpan = 8;
  Random random(1);
  std::vector<Ticks> legs;
  for (int sample = 0; sample < kSamples; ++sample) {
    const Node from = random.Below(instance.node_count());
    const Ticks leg = instance.TabledLeg(from, random.Below(instance.node_count()));
    if (leg > kNoTime) legs.push_back(leg);
  }
  if (legs.empty()) return instance.never();
  const auto usual = legs.begin() + Size(legs) / 3;
  std::ranges::nth_element(legs, usual);
  return std::min(instance.never(), kUsualLegsInSpan * *usual);
}

}  // namespace

Detours::Detours(const Instance& instance)
    : instance_(instance),
      width_(Padded(instance.stop_count())),
      unit_(SpanToCover(instance) / (kTop - 2) + kOneTick),
      per_tick_(1 / Roughly(unit_)),
      from_(instance.node_count(), Padded(instance.node_count())),
      to_(from_),
      earliest_(width_),
      latest_(width_),
      loads_(width_) {
  for (Node from = 0; from < instance.node_count(); ++from) {
    for (Node to = 0; to < instance.node_count(); ++to) {
      from_(from, to) = to_(to, from) = Down(instance.TabledLeg(from, to));
    }
  }
  for (Node stop = 0; stop < instance.stop_count(); ++stop) {
    earliest_[stop] = Before(instance.site(stop).window.earliest);
    latest_[stop] = After(instance.site(stop).window.tolerated);
    loads_[stop] = static_cast<float>(instance.site(stop).load);
  }
}

// The factors in these four outweigh the rounding of what is computed from them.
Coarse Detours::Down(Ticks ticks) const {
  return static_cast<Coarse>(std::min<double>(Roughly(ticks) * per_tick_ * (1 - 1e-12), kTop));
}

Coarse Detours::Up(Ticks ticks) const {
  return static_cast<Coarse>(
      std::min<double>(Roughly(ticks) * per_tick_ * (1 + 1e-12) + 1, 2 * kTop));
}

float Detours::Before(Ticks moment) const { return InCoarseUnits(Roughly(moment) * (1 - 1e-6)); }

float Detours::After(Ticks moment) const { return InCoarseUnits(Roughly(moment) * (1 + 1e-6)) + 1; }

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
      gap.leaves = Before(tour.timeline().StartAt(cut));
      gap.due = After(tour.timeline().LatestAt(cut + 1));
      LowerByTimedGap(gap, earliest_.data(), latest_.data(), row.data(), width_);
    } else {
      LowerByGap(gap, row.data(), width_);
    }
  }
}

Detours::Pick Detours::Best(const Tour& tour, const DetourRow& row, std::span<const float> weights,
                            float damping) const {
  // The share of the spare load that a stop takes counts like the same share of the spare time.
  const Coarse spare_time = Up(SpareTime(tour));
  const auto spare_load = static_cast<float>(SpareLoad(tour));
  const float load_price = static_cast<float>(spare_time) / (spare_load + 1);
  const int32_t key = BestKey(row.data(), weights.data(), loads_.data(), width_, spare_time,
                              spare_load, load_price, damping);
  return {std::bit_cast<float>(key & ~kStopBits), key & kStopBits};
}

bool Detours::SeemsToFit(const Tour& tour, const DetourRow& row, Node stop) const {
  return row[stop] <= Up(SpareTime(tour)) && loads_[stop] <= static_cast<float>(SpareLoad(tour));
}

float Detours::WithWaiting(const Tour& tour, Node stop, float detour) const {
  constexpr float kDrivingShare = 0.125;  // Driving that fills a wait is still not free.
  const Ticks until_open =
      instance_.site(stop).window.earliest - tour.timeline().StartAt(tour.cut_count());
  const float beyond_waits = std::max(detour - InCoarseUnits(Roughly(tour.delays().waiting)), 0.0F);
  return std::max(beyond_waits, InCoarseUnits(Roughly(until_open))) + kDrivingShare * detour;
}

std::optional<int> Detours::CheapestCut(const Tour& tour, Node stop, DetourRow& row) const {
  std::optional<int> found;
  if (instance_.site(stop).load <= SpareLoad(tour)) {
    // The bound is mostly tight, and then rules out nearly every cut at a glance. But a longer
    // detour may save waiting.
    const Ticks spare = SpareTime(tour);
    const Ticks likely =
        tour.pricing().counts_waiting() ? spare : std::min((row[stop] + 4) * unit_, spare);
    found = CheapestUpTo(tour, stop, likely);
    if (!found && likely < spare) found = CheapestUpTo(tour, stop, spare);
  }
  if (!found) row[stop] = kNoPlace;
  return found;
}

std::optional<int> Detours::CheapestUpTo(const Tour& tour, Node stop, Ticks ceiling) const {
  const Coarse* const to_stop = &to_(stop, 0);
  const Coarse* const from_stop = &from_(stop, 0);
  std::optional<int> best;
  Cost best_gain = {.working = kNoTime - kEndless};
  int64_t work = 0;
  for (int cut = 0; cut < tour.cut_count(); ++cut) {
    const Ticks at_least =
        (to_stop[tour.at(cut)] + from_stop[tour.at(cut + 1)]) * unit_ - tour.ArcAt(cut);
    if (at_least > ceiling) continue;
    const Ticks added = AddedBy(tour, stop, cut);
    if (added > ceiling) continue;
    if (tour.is_timed()) {
      if (OverrunWith(tour, stop, cut) > kNoTime) continue;
      const auto insert = [&](Timeline::Walk& walk) {
        return walk.Visit(stop).FinishFrom(cut + 1);
      };
      const std::optional<Cost> gain = tour.GainOf(cut, kNoTime - added, work, insert, best_gain);
      if (!gain) continue;
      best_gain = *gain;
    }
    best = cut;
    // No other cut can do better by more than the waiting that this one leaves or causes.
    ceiling = tour.pricing().counts_waiting()
                  ? std::min(ceiling, tour.delays().waiting - best_gain.working)
                  : added - kOneTick;
  }
  return best;
}

}  // namespace zoneroute
