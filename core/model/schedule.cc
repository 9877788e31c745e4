#include "core/model/schedule.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"

namespace zoneroute {
namespace {

double Lateness(const RouteProblem& problem, double elapsed, const TimeWindow& window) {
  const double overrun = elapsed - window.latest_seconds;
  return overrun > problem.ToleranceAt(window.latest_seconds) ? overrun : 0;
}

// Follows a route. It counts from departure, so the size of the caller's clock costs no precision.
class Vehicle {
 public:
  explicit Vehicle(const RouteProblem& problem)
      : problem_(problem), location_(problem.start_location()) {}

  int location() const { return location_; }
  double elapsed() const { return elapsed_; }

  Visit Serve(int index) {
    const Stop& stop = problem_.stop(index);
    const TimeWindow window = problem_.WindowOf(index);
    const double travel = problem_.travel_times().Leg(location_, stop.location);
    const double arrival = elapsed_ + travel;
    const double start = std::max(arrival, window.earliest_seconds);
    elapsed_ = start + stop.service_seconds;
    location_ = stop.location;
    const double departure = problem_.spec().departure_seconds;
    return {.stop = index,
            .travel_seconds = travel,
            .arrival_seconds = departure + arrival,
            .wait_seconds = start - arrival,
            // Adding the departure back could round to just before the window.
            .start_seconds = std::max(departure + start, stop.window.earliest_seconds),
            .late_seconds = Lateness(problem_, start, window),
            .departure_seconds = departure + elapsed_};
  }

 private:
  const RouteProblem& problem_;
  int location_;
  double elapsed_ = 0;
};

absl::Status CheckOrder(const RouteProblem& problem, std::span<const int> order) {
  std::vector<int> sorted(order.begin(), order.end());
  std::ranges::sort(sorted);
  if (sorted != Sequence(problem.stop_count())) {
    return absl::InvalidArgumentError("the route must visit each stop exactly once");
  }
  if (!problem.KeepsLocks(order)) {
    return absl::InvalidArgumentError("the route must begin with the locked stops, in their order");
  }
  return absl::OkStatus();
}

// For the leg that leads to `place` in `order`.
absl::Status NoRoad(const RouteProblem& problem, std::span<const int> order, int place) {
  const auto name = [&](int at) -> std::string {
    if (at < 0) return "the start";
    if (at == Size(order)) return "the end";
    return problem.StopName(order[at]);
  };
  return absl::FailedPreconditionError(
      absl::StrCat("there is no road from ", name(place - 1), " to ", name(place)));
}

}  // namespace

absl::StatusOr<Schedule> EvaluateSchedule(const RouteProblem& problem, std::span<const int> order) {
  ZR_RETURN_IF_ERROR(CheckOrder(problem, order));
  Schedule schedule;
  Vehicle vehicle(problem);
  for (int place = 0; place < Size(order); ++place) {
    const Visit& visit = schedule.visits.emplace_back(vehicle.Serve(order[place]));
    if (visit.travel_seconds == kInfinity) return NoRoad(problem, order, place);
    schedule.travel_seconds += visit.travel_seconds;
    schedule.service_seconds += problem.stop(visit.stop).service_seconds;
    schedule.wait_seconds += visit.wait_seconds;
    schedule.late_seconds += visit.late_seconds;
  }
  const double last_leg = problem.SecondsToEnd(vehicle.location());
  if (last_leg == kInfinity) return NoRoad(problem, order, Size(order));
  const double duration = vehicle.elapsed() + last_leg;
  schedule.travel_seconds += last_leg;
  schedule.end_seconds = problem.spec().departure_seconds + duration;
  schedule.end_late_seconds = Lateness(problem, duration, problem.EndWindow());
  schedule.late_seconds += schedule.end_late_seconds;
  return schedule;
}

double SecondsUntilFree(const RouteProblem& problem) {
  Vehicle vehicle(problem);
  for (const int stop : problem.locked_stops()) vehicle.Serve(stop);
  return vehicle.elapsed();
}

}  // namespace zoneroute
