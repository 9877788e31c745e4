#include "core/search/path/instance.h"

#include <cmath>
#include <utility>

namespace zoneroute {
namespace {

constexpr Location kOpenEnd{-1};

// No scaled number exceeds this, so a sum of one for each stop cannot overflow.
constexpr int64_t kMostUnits = kRequiredWorth;

// The largest power of ten that keeps `most` within half of kMostUnits.
double FinestScaleFor(double most) {
  constexpr double kFinest = 1e200;  // Keeps the factor finite when there is nothing to count.
  const double room = std::min(static_cast<double>(kMostUnits) / 2 / most, kFinest);
  return std::pow(10, std::floor(std::log10(room)));
}

// The least that any vehicle which has left by `moment` may overrun it.
double ToleranceAt(const Problem& problem, double moment) {
  double least = kInfinity;
  for (const Shift& shift : problem.shifts()) {
    if (shift.departure_seconds > moment) continue;
    least = std::min(least, shift.ToleranceAt(moment - shift.departure_seconds));
  }
  return least == kInfinity ? 0 : least;
}

double Sum(const Problem& problem, double Stop::* field) {
  double sum = 0;
  for (const Stop& stop : problem.stops()) sum += stop.*field;
  return sum;
}

}  // namespace

int64_t Instance::RoundDown(double scaled, int64_t most) {
  return std::llround(
      std::floor(std::clamp(scaled * (1 + kFuzz), -1.0, static_cast<double>(most))));
}

Instance::Instance(const Problem& problem)
    : problem_(problem),
      matrix_(problem.travel_times()),
      stop_count_(problem.stop_count()),
      vehicle_indices_(problem.AllVehicles()) {
  const PlanClock clock(problem);
  double dusk = 0;
  for (const VehicleIndex vehicle : problem.AllVehicles()) {
    const Shift& shift = problem.shift(vehicle);
    const double span = clock.SpanOf(vehicle);
    dusk = std::max(dusk, clock.At(shift.departure_seconds) + span + shift.ToleranceAt(span) / 2);
  }
  scale_ = FinestScaleFor(dusk);
  never_ = Ticks(RoundUp(dusk * scale_, kMostUnits) + 1);
  const double load_scale =
      FinestScaleFor(std::min(Sum(problem, &Stop::load), problem.GreatestCapacity()));
  AddStops(clock, load_scale);
  AddVehicles(clock, load_scale);
  problem.is_route() ? PassLockedStops() : TabulateLegs();
}

Window<Ticks> Instance::ToWindow(double earliest, double latest, double tolerance) const {
  const auto deadline_at = [&](double moment) {
    return Ticks(RoundDown(moment * scale_, CountOf(never_) - 1));
  };
  return {ToTicks(std::max(0.0, earliest)), deadline_at(latest),
          deadline_at(latest + tolerance / 2)};
}

void Instance::AddStops(const PlanClock& clock, double load_scale) {
  const double prize_scale = FinestScaleFor(Sum(problem_, &Stop::prize));
  for (const Stop& stop : problem_.stops()) {
    const auto [earliest, latest] = stop.window;
    Site& site = sites_.emplace_back(Site{
        .window = ToWindow(clock.At(earliest), clock.At(latest), ToleranceAt(problem_, latest)),
        .service = ToTicks(stop.service_seconds),
        .worth =
            RoundUp(stop.prize * prize_scale, kMostUnits) + (stop.required ? kRequiredWorth : 0),
        .load = RoundUp(stop.load * load_scale, kMostUnits),
        .location = stop.location});
    has_openings_ |= site.window.earliest > kNoTime;
    if (site.window.tolerated < never_ - kOneTick) {
      has_deadlines_ = true;
    } else {
      site.window.latest = site.window.tolerated = kEndless;
    }
  }
}

void Instance::AddVehicles(const PlanClock& clock, double load_scale) {
  // A start and an end are two nodes even at one location, so that a path holds no node twice.
  std::vector<Node> starts;
  std::vector<Node> ends;
  const auto terminal = [&](std::vector<Node>& known, Location location) {
    const auto found =
        std::ranges::find(known, location, [&](Node node) { return sites_[node].location; });
    if (found != known.end()) return *found;
    sites_.push_back({.window = {.latest = kEndless}, .location = location});
    return known.emplace_back(node_count() - 1);
  };
  for (const VehicleIndex index : problem_.AllVehicles()) {
    const Shift& shift = problem_.shift(index);
    const double departure = clock.At(shift.departure_seconds);
    const Ticks leaves = std::min(ToTicks(departure), never_ - kOneTick);
    const auto ending_after = [&](double seconds) {
      seconds = std::clamp(seconds, 0.0, clock.SpanOf(index));
      Window<Ticks> window = ToWindow(0, departure + seconds, shift.ToleranceAt(seconds));
      window.tolerated = std::max(window.tolerated, leaves);
      return window;
    };
    const double capacity = problem_.capacity(index) * (1 + kRelativeTolerance / 2);
    vehicles_.push_back(
        {.start = terminal(starts, shift.start_location),
         .end = terminal(ends, shift.end_location.value_or(kOpenEnd)),
         .origin = {.now = leaves,
                    .leeway = Ticks(RoundDown(shift.most_delay * scale_, CountOf(never_)))},
         .hours = ending_after(shift.LatestEnd()),
         .shift = ending_after(shift.length),
         .capacity = RoundDown(capacity * load_scale, kMaxStops * kMostUnits),
         .full_day = std::max(std::min(shift.length, shift.deadline) * scale_, 1.0)});
  }
}

void Instance::PassLockedStops() {
  Vehicle& vehicle = vehicles_[kOnlyVehicle];
  Node here = vehicle.start;
  for (const StopIndex stop : problem_.locked_stops())
    vehicle.origin = Visit(vehicle.origin, std::exchange(here, stop), stop);
  vehicle.origin.lateness = kNoTime;  // No order of the other stops can change it.
  sites_[vehicle.start].location = sites_[here].location;
  sites_[vehicle.start].service = sites_[here].service;
}

void Instance::TabulateLegs() {
  missing_road_ = never_;
  legs_ = LegTable(node_count(), stop_count_, [&](Node from, Node to) {
    const bool is_driven = from < stop_count_ || (to < stop_count_ && sites_[from].location >= 0);
    return is_driven ? WorkOutLeg(from, to) : kNoTime;
  });
}

Progress<Ticks> Instance::Follow(const Vehicle& vehicle, std::span<const Node> stops) const {
  Progress<Ticks> progress = vehicle.origin;
  Node here = vehicle.start;
  for (const Node stop : stops) progress = Visit(progress, std::exchange(here, stop), stop);
  return Finish(progress, here, vehicle);
}

}  // namespace zoneroute
