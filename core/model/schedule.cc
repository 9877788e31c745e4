#include "core/model/schedule.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"

namespace zoneroute {
namespace {

// Follows a route, counting from departure.
class Drive {
 public:
  Drive(std::span<const Stop> stops, const TravelMatrix& matrix, const Shift& shift)
      : stops_(stops), matrix_(matrix), shift_(shift), location_(shift.start_location) {}

  int location() const { return location_; }
  double elapsed() const { return elapsed_; }

  Visit Serve(int index) {
    const Stop& stop = stops_[index];
    const TimeWindow window = shift_.WindowOf(stop);
    const double travel = matrix_.Leg(location_, stop.location);
    const double arrival = elapsed_ + travel;
    const double start = std::max(arrival, window.earliest_seconds);
    elapsed_ = start + stop.service_seconds;
    location_ = stop.location;
    const double departure = shift_.departure_seconds;
    return {.stop = index,
            .travel_seconds = travel,
            .arrival_seconds = departure + arrival,
            .wait_seconds = start - arrival,
            // Adding the departure back could round to just before the window.
            .start_seconds = std::max(departure + start, stop.window.earliest_seconds),
            .late_seconds = shift_.Overrun(start, window.latest_seconds),
            .departure_seconds = departure + elapsed_};
  }

 private:
  std::span<const Stop> stops_;
  const TravelMatrix& matrix_;
  const Shift& shift_;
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
absl::Status NoRoad(std::span<const Stop> stops, std::span<const int> order, int place) {
  const auto name = [&](int at) -> std::string {
    if (at < 0) return "the start";
    if (at == Size(order)) return "the end";
    return NameOf(stops[order[at]]);
  };
  return absl::FailedPreconditionError(
      absl::StrCat("there is no road from ", name(place - 1), " to ", name(place)));
}

}  // namespace

absl::StatusOr<Schedule> EvaluateSchedule(std::span<const Stop> stops, const TravelMatrix& matrix,
                                          const Shift& shift, std::span<const int> order) {
  Schedule schedule;
  Drive drive(stops, matrix, shift);
  for (int place = 0; place < Size(order); ++place) {
    const Visit& visit = schedule.visits.emplace_back(drive.Serve(order[place]));
    if (visit.travel_seconds == kInfinity) return NoRoad(stops, order, place);
    schedule.travel_seconds += visit.travel_seconds;
    schedule.service_seconds += stops[visit.stop].service_seconds;
    schedule.wait_seconds += visit.wait_seconds;
    schedule.late_seconds += visit.late_seconds;
  }
  const double last_leg = shift.SecondsToEnd(matrix, drive.location());
  if (last_leg == kInfinity) return NoRoad(stops, order, Size(order));
  const double duration = drive.elapsed() + last_leg;
  schedule.travel_seconds += last_leg;
  schedule.end_seconds = shift.departure_seconds + duration;
  schedule.end_late_seconds = shift.Overrun(duration, shift.limit_seconds);
  schedule.late_seconds += schedule.end_late_seconds;
  return schedule;
}

absl::StatusOr<Schedule> EvaluateSchedule(const RouteProblem& problem, std::span<const int> order) {
  ZR_RETURN_IF_ERROR(CheckOrder(problem, order));
  return EvaluateSchedule(problem.stops(), problem.travel_times(), problem.shift(), order);
}

double SecondsUntilFree(const RouteProblem& problem) {
  Drive drive(problem.stops(), problem.travel_times(), problem.shift());
  for (const int stop : problem.locked_stops()) drive.Serve(stop);
  return drive.elapsed();
}

}  // namespace zoneroute
