#include "core/model/prospects.h"

#include <algorithm>
#include <span>

#include "core/model/reachability.h"

namespace zoneroute {
namespace {

constexpr int64_t kMostCellsToVisit = 8'000'000;

// Vehicles that are judged as one, which may leave from the start of any and finish at the end of
// any. What they cannot do so, none of them can.
using Pool = std::vector<int>;

bool FitsAlone(const TeamProblem& problem, int vehicle, const Stop& stop) {
  const Shift& shift = problem.shift(vehicle);
  const TravelMatrix& matrix = problem.travel_times();
  const auto [earliest, latest] = shift.WindowOf(stop);
  const double start = std::max(matrix.Leg(shift.start_location, stop.location), earliest);
  const double end = start + stop.service_seconds + shift.SecondsToEnd(matrix, stop.location);
  return start <= latest && end <= shift.limit_seconds && problem.Carries(vehicle, stop.load);
}

std::vector<Pool> PoolVehicles(const TeamProblem& problem) {
  std::vector<Pool> kinds;
  for (int vehicle = 0; vehicle < problem.vehicle_count(); ++vehicle) {
    const auto is_alike = [&](const Pool& kind) {
      return problem.shift(kind[0]) == problem.shift(vehicle) &&
             problem.capacity(kind[0]) == problem.capacity(vehicle);
    };
    if (std::ranges::none_of(kinds, is_alike)) kinds.push_back({vehicle});
  }
  if (std::ssize(kinds) * problem.stop_count() * problem.stop_count() > kMostCellsToVisit) {
    return {Sequence(problem.vehicle_count())};
  }
  return kinds;
}

// Dijkstra's search over the stops, with waiting. From the starts, a label's time is the earliest
// start of service. To the ends, time runs backwards, and it is minus the latest.
class QuickestWays {
 public:
  struct Label {
    double time = kInfinity;
    int via = -1;  // The next stop towards the vehicle's start or end.
    int vehicle = 0;
  };

  QuickestWays(const TeamProblem& problem, const Pool& pool, Direction direction)
      : problem_(problem), forward_(direction == Direction::kFrom), labels_(problem.stop_count()) {
    const double dawn = problem.shift(pool[0]).departure_seconds;
    double first = 0;
    double last = 0;
    for (const int vehicle : pool) {
      const Shift& shift = problem.shift(vehicle);
      first = std::min(first, shift.departure_seconds - dawn);
      last = std::max(last, shift.departure_seconds - dawn + shift.limit_seconds);
    }
    tolerance_ = 2 * problem.shift(pool[0]).ToleranceAt(last - first);
    for (const Stop& stop : problem.stops()) {
      const double opens = std::max(first, stop.window.earliest_seconds - dawn);
      const double closes = std::min(last, stop.window.latest_seconds - dawn);
      windows_.push_back(forward_ ? TimeWindow{opens, closes} : TimeWindow{-closes, -opens});
    }
    for (const int vehicle : pool) Seed(vehicle, dawn);
    Spread();
  }

  const Label& label(int stop) const { return labels_[stop]; }
  double tolerance() const { return tolerance_; }

  // Without `stop` itself, the nearest to it first.
  StopOrder WayFrom(int stop) const {
    StopOrder way;
    for (int via = labels_[stop].via; via >= 0; via = labels_[via].via) way.push_back(via);
    return way;
  }

 private:
  void Offer(int stop, Label label) {
    label.time = std::max(label.time, windows_[stop].earliest_seconds);
    if (label.time < labels_[stop].time &&
        label.time <= windows_[stop].latest_seconds + tolerance_) {
      labels_[stop] = label;
    }
  }

  void Seed(int vehicle, double dawn) {
    const TravelMatrix& matrix = problem_.travel_times();
    const Shift& shift = problem_.shift(vehicle);
    const double departure = shift.departure_seconds - dawn;
    for (int index = 0; index < problem_.stop_count(); ++index) {
      const Stop& stop = problem_.stop(index);
      const double time = forward_
                              ? departure + matrix.Leg(shift.start_location, stop.location)
                              : stop.service_seconds + shift.SecondsToEnd(matrix, stop.location) -
                                    (departure + shift.limit_seconds);
      Offer(index, {.time = time, .vehicle = vehicle});
    }
  }

  void Spread() {
    std::vector<int> open = Sequence(problem_.stop_count());
    while (!open.empty()) {
      const auto next =
          std::ranges::min_element(open, {}, [&](int stop) { return labels_[stop].time; });
      const int near = *next;
      const Label reached = labels_[near];
      if (reached.time == kInfinity) return;
      open.erase(next);
      for (const int far : open) {
        const Stop& from = problem_.stop(forward_ ? near : far);
        const Stop& to = problem_.stop(forward_ ? far : near);
        const double leg = problem_.travel_times().Leg(from.location, to.location);
        Offer(far, {reached.time + from.service_seconds + leg, near, reached.vehicle});
      }
    }
  }

  const TeamProblem& problem_;
  bool forward_;
  double tolerance_ = 0;  // Generous, so that no rounding can pass for a proof.
  std::vector<TimeWindow> windows_;
  std::vector<Label> labels_;
};

// By stop.
std::vector<bool> FindCutOff(const TeamProblem& problem, const Pool& pool) {
  std::vector<int> starts;
  std::vector<int> ends;
  for (const int vehicle : pool) {
    const Shift& shift = problem.shift(vehicle);
    starts.push_back(shift.start_location);
    if (shift.end_location) ends.push_back(*shift.end_location);
  }
  std::vector<bool> cut_off(problem.stop_count());
  const auto mark = [&](Direction direction, const std::vector<int>& locations) {
    for (const int stop : Stranded(problem.stops(), problem.travel_times(),
                                   Sequence(problem.stop_count()), direction, locations)) {
      cut_off[stop] = true;
    }
  };
  mark(Direction::kFrom, starts);
  if (ends.size() == pool.size()) mark(Direction::kTo, ends);
  return cut_off;
}

// Lifts the obstacles that `pool` might overcome.
void Reassess(const TeamProblem& problem, const Pool& pool, std::span<const int> doubtful,
              std::vector<Prospect>& prospects) {
  const std::vector<bool> cut_off = FindCutOff(problem, pool);
  const QuickestWays out(problem, pool, Direction::kFrom);
  const QuickestWays home(problem, pool, Direction::kTo);
  for (const int stop : doubtful) {
    Prospect& prospect = prospects[stop];
    if (cut_off[stop] || prospect.obstacle == Obstacle::kNone) continue;
    prospect.obstacle = Obstacle::kCannotFit;
    const auto carries = [&](int vehicle) {
      return problem.Carries(vehicle, problem.stop(stop).load);
    };
    const bool in_time = out.label(stop).time + home.label(stop).time <= out.tolerance();
    if (!in_time || std::ranges::none_of(pool, carries)) continue;
    prospect = {.way = out.WayFrom(stop), .vehicle = out.label(stop).vehicle};
    std::ranges::reverse(prospect.way);
    prospect.way.push_back(stop);
    std::ranges::copy(home.WayFrom(stop), std::back_inserter(prospect.way));
  }
}

}  // namespace

std::vector<Prospect> AssessProspects(const TeamProblem& problem) {
  const std::vector<int> vehicles = Sequence(problem.vehicle_count());
  std::vector<int> doubtful = Sequence(problem.stop_count());
  std::erase_if(doubtful, [&](int stop) {
    return std::ranges::any_of(
        vehicles, [&](int vehicle) { return FitsAlone(problem, vehicle, problem.stop(stop)); });
  });
  std::vector<Prospect> prospects(problem.stop_count());
  if (doubtful.empty()) return prospects;
  for (const int stop : doubtful) prospects[stop].obstacle = Obstacle::kUnreachable;
  for (const Pool& pool : PoolVehicles(problem)) Reassess(problem, pool, doubtful, prospects);
  return prospects;
}

}  // namespace zoneroute
