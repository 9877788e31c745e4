#include "core/search/team/repair.h"

#include <algorithm>

#include "core/search/reversal.h"
#include "core/search/segment_exchange.h"

namespace zoneroute {
namespace {

constexpr float kEjectionNoise = 0.5;
constexpr float kNoAppeal = 1e-15;  // Stands for 0 in a divisor.

// The position of the stop that an infeasible tour can best do without.
int PickVictim(const Tour& tour, std::span<const float> appeal, TeamWorkspace& workspace) {
  const bool on_time = tour.is_on_time();
  const auto [first, last] = on_time ? std::pair(1, tour.stop_count()) : tour.Culprits();
  const std::span<const float> noise = workspace.Noise(tour.stop_count());
  int victim = last;
  float most = 0;
  for (int position = first; position <= last; ++position) {
    const Node stop = tour.at(position);
    const int64_t freed = on_time ? workspace.fleet.site(stop).load : tour.SavedWithout(position);
    const float score = static_cast<float>(freed) * (1 - kEjectionNoise * noise[position - 1]) /
                        (appeal[stop] + kNoAppeal);
    if (score > most) {
      most = score;
      victim = position;
    }
  }
  return victim;
}

// The van in which `stop` seems to add least.
int NearestVan(Roster& roster, Node stop, int likely, const Detours& detours) {
  int nearest = likely;
  for (int van = 0; van < roster.van_count(); ++van) {
    const Roster::Duty& duty = roster.duty(van);
    if (duty.detours[stop] < roster.duty(nearest).detours[stop] &&
        detours.SeemsToFit(duty.tour, duty.detours, stop)) {
      nearest = van;
    }
  }
  return nearest;
}

}  // namespace

bool Shorten(Roster& roster, int van, TeamWorkspace& workspace) {
  Roster::Duty& duty = roster.duty(van);
  Tour& tour = duty.tour;
  for (const Node node : duty.fresh) {
    if (tour.position(node) >= 0) workspace.active.Add(node);
  }
  duty.fresh.clear();
  bool gained = false;
  while (!workspace.active.empty()) {
    const Node node = workspace.active.Take();
    if (node == tour.van().end) continue;
    gained |= TryReversal(tour, node, workspace) || TrySegmentExchange(tour, node, workspace);
  }
  if (gained) {
    duty.detours.clear();
    roster.Touch(van);
  }
  return gained;
}

void Trim(Roster& roster, int van, std::span<const float> appeal, TeamWorkspace& workspace) {
  const Tour& tour = roster.tour(van);
  for (int position = tour.stop_count(); position > 0; --position) {
    if (appeal[tour.at(position)] == 0 && tour.SavedWithout(position) >= 0) {
      roster.Remove(tour.at(position));
    }
  }
  while (!tour.is_feasible()) {
    roster.Remove(tour.at(PickVictim(tour, appeal, workspace)));
    workspace.CountChange(tour);
  }
}

bool Refill(Roster& roster, const Taste& taste, TeamWorkspace& workspace) {
  const Detours& detours = workspace.detours;
  std::vector<float>& weights = workspace.weights;
  const std::span<const float> noise = workspace.Noise(workspace.fleet.stop_count());
  for (Node stop = 0; stop < Size(noise); ++stop) {
    const float open = roster.van_of(stop) == Roster::kNobody ? 1 : 0;
    weights[stop] = open * taste.appeal[stop] * (1 - taste.noise * noise[stop]);
  }
  const float damping = 1 + detours.InCoarseUnits(taste.damping);
  std::vector<Detours::Pick>& picks = workspace.picks;
  const auto pick_for = [&](int van) {
    picks[van] = detours.Best(roster.tour(van), roster.duty(van).detours, weights, damping);
    workspace.CountPasses(4);
  };
  for (int van = 0; van < roster.van_count(); ++van) {
    Roster::Duty& duty = roster.duty(van);
    if (duty.detours.empty()) {
      detours.Measure(duty.tour, duty.detours);
      workspace.CountPasses(duty.tour.cut_count());
    }
    pick_for(van);
  }

  bool inserted = false;
  while (true) {
    const auto best = std::ranges::max_element(picks, {}, &Detours::Pick::score);
    if (best->score == 0) return inserted;
    const Node stop = best->stop;
    // A pick goes stale when another van takes its stop. The next one can only score less.
    const auto suitor = static_cast<int>(best - picks.begin());
    if (weights[stop] == 0) {
      pick_for(suitor);
      continue;
    }
    const int van = NearestVan(roster, stop, suitor, detours);
    Roster::Duty& duty = roster.duty(van);
    if (const auto place = detours.Cheapest(duty.tour, stop, duty.detours)) {
      roster.Insert(van, place->cut, stop);
      detours.NoteInsertion(duty.tour, place->cut + 1, duty.detours);
      weights[stop] = 0;
      inserted = true;
    }
    workspace.CountChange(duty.tour);
    pick_for(van);
  }
}

void Settle(Roster& roster, TeamWorkspace& workspace) {
  do {
    for (int van = 0; van < roster.van_count(); ++van) {
      Shorten(roster, van, workspace);
      Trim(roster, van, workspace.appeal, workspace);
      roster.duty(van).detours.clear();
    }
  } while (Refill(roster, {workspace.appeal}, workspace));
}

}  // namespace zoneroute
