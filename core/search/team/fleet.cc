#include "core/search/team/fleet.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/model/team_clock.h"

namespace zoneroute {
namespace {

constexpr int kOpenEnd = -1;

// With it, a product that misses an integer only by its own rounding is taken for that integer.
constexpr double kFuzz = 2 * std::numeric_limits<double>::epsilon();

// These two hold the result between -1 and `most`.
int64_t RoundUp(double scaled, int64_t most) {
  const double held = std::clamp(scaled * (1 - kFuzz), -1.0, static_cast<double>(most));
  const auto whole = static_cast<int64_t>(held);  // std::ceil would be a call.
  return whole + (static_cast<double>(whole) < held ? 1 : 0);
}

int64_t RoundDown(double scaled, int64_t most) {
  return std::llround(
      std::floor(std::clamp(scaled * (1 + kFuzz), -1.0, static_cast<double>(most))));
}

// The least that any vehicle which has left by `moment` may overrun it.
double ToleranceAt(const TeamProblem& problem, double moment) {
  double least = kInfinity;
  for (const Shift& shift : problem.shifts()) {
    if (shift.departure_seconds > moment) continue;
    least = std::min(least, shift.ToleranceAt(moment - shift.departure_seconds));
  }
  return least == kInfinity ? 0 : least;
}

double Sum(const TeamProblem& problem, double Stop::* field) {
  double sum = 0;
  for (const Stop& stop : problem.stops()) sum += stop.*field;
  return sum;
}

}  // namespace

Fleet::Fleet(const TeamProblem& problem) : stop_count_(problem.stop_count()) {
  const TeamClock clock(problem);
  const auto deadline_of = [&](int vehicle) {
    const Shift& shift = problem.shift(vehicle);
    const double seconds = clock.ShiftSeconds(vehicle);
    return clock.At(shift.departure_seconds) + seconds + shift.ToleranceAt(seconds) / 2;
  };
  double dusk = 0;
  for (int vehicle = 0; vehicle < problem.vehicle_count(); ++vehicle)
    dusk = std::max(dusk, deadline_of(vehicle));
  const double time_scale = FinestScaleFor(dusk);
  const double prize_scale = FinestScaleFor(Sum(problem, &Stop::prize));
  const double load_scale =
      FinestScaleFor(std::min(Sum(problem, &Stop::load), problem.GreatestCapacity()));
  never_ = RoundUp(dusk * time_scale, kHorizon) + 1;

  std::vector<int> locations;
  for (const Stop& stop : problem.stops()) {
    const auto [earliest, latest] = stop.window;
    const double tolerated = clock.At(latest) + ToleranceAt(problem, latest) / 2;
    const Site site = {
        .earliest = std::max<Ticks>(0, RoundUp(clock.At(earliest) * time_scale, never_)),
        .latest = RoundDown(tolerated * time_scale, never_ - 1),
        .worth = RoundUp(stop.prize * prize_scale, kHorizon) + (stop.required ? kRequiredWorth : 0),
        .load = RoundUp(stop.load * load_scale, kHorizon)};
    has_windows_ |= site.earliest > 0 || site.latest < never_ - 1;
    sites_.push_back(site);
    locations.push_back(stop.location);
  }

  // A start and an end are two nodes even at one location, so that a path holds no node twice.
  std::vector<Node> start_at(problem.travel_times().size + 1);
  std::vector<Node> end_at(start_at.size());
  const auto terminal = [&](std::vector<Node>& known, int location) {
    Node& one_past = known[location - kOpenEnd];
    if (one_past == 0) {
      sites_.push_back({.latest = never_ - 1});
      locations.push_back(location);
      one_past = node_count();
    }
    return one_past - 1;
  };
  for (int vehicle = 0; vehicle < problem.vehicle_count(); ++vehicle) {
    const Shift& shift = problem.shift(vehicle);
    const double capacity = problem.capacity(vehicle) * (1 + kRelativeTolerance / 2);
    const Ticks departure = RoundUp(clock.At(shift.departure_seconds) * time_scale, never_ - 1);
    vans_.push_back(
        {.start = terminal(start_at, shift.start_location),
         .end = terminal(end_at, shift.end_location.value_or(kOpenEnd)),
         .departure = departure,
         .deadline = std::max(departure, RoundDown(deadline_of(vehicle) * time_scale, never_ - 1)),
         .capacity = RoundDown(capacity * load_scale, kMaxStops * kHorizon)});
  }
  AddLegs(problem, locations, time_scale);
}

void Fleet::AddLegs(const TeamProblem& problem, const std::vector<int>& locations, double scale) {
  const TravelMatrix& matrix = problem.travel_times();
  legs_ = Grid<Ticks>(node_count(), node_count());
  for (Node from = 0; from < node_count(); ++from) {
    if (locations[from] == kOpenEnd) continue;
    const bool from_stop = from < stop_count_;
    const double service = from_stop ? problem.stop(from).service_seconds : 0;
    for (Node to = 0; to < (from_stop ? node_count() : stop_count_); ++to) {
      const double drive =
          locations[to] == kOpenEnd ? 0 : matrix.Leg(locations[from], locations[to]);
      legs_(from, to) = RoundUp((service + drive) * scale, never_);
    }
  }
}

}  // namespace zoneroute
