#include "io/problem/plausibility.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "core/base/ranges.h"
#include "core/model/travel/position.h"
#include "io/cells/amounts.h"
#include "io/cells/far_positions.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// In a straight line. Units differ sixtyfold, so walking read as seconds is still above the first,
// and a motorway read as minutes is below the second. So are metres that are read as seconds.
constexpr double kFastestKmPerHour = 160;
constexpr double kSlowestKmPerHour = 3.5;
constexpr double kUsualKmPerHour = 25;
// A position may be this far off, and the way to a neighbour across a river may take this long.
constexpr double kSlackKm = 0.1;
constexpr double kSlackHours = 0.5;
// The share of trips that must be implausible. A few ferries or closed roads are no wrong unit.
constexpr double kMostTrips = 0.8;

struct Trip {
  double km = 0;
  double hours = 0;

  bool IsTooFast() const { return km - kSlackKm > kFastestKmPerHour * hours; }
  bool IsTooSlow() const { return hours > kSlackHours && km < kSlowestKmPerHour * hours; }
  double Speed() const { return km / hours; }
};

// Those of at least the mean length, among a sample of the locations.
std::vector<Trip> LongerTrips(const TravelMatrix& times,
                              std::span<const std::optional<Position>> positions) {
  constexpr int kSampleSize = 64;
  std::vector<std::pair<int, Position>> placed;
  for (int location = 0; location < Size(positions); ++location) {
    if (const std::optional<Position>& position = positions[location])
      placed.emplace_back(location, *position);
  }
  const int step = 1 + Size(placed) / kSampleSize;
  std::vector<Trip> trips;
  double total_km = 0;
  for (int from = 0; from < Size(placed); from += step) {
    for (int to = 0; to < Size(placed); to += step) {
      const double seconds = times.Leg(Location{placed[from].first}, Location{placed[to].first});
      if (seconds <= 0 || std::isinf(seconds)) continue;
      trips.push_back({KilometresBetween(placed[from].second, placed[to].second), seconds / kHour});
      total_km += trips.back().km;
    }
  }
  const double least_km = std::max(kSlackKm, 0.99 * total_km / std::max(1, Size(trips)));
  std::erase_if(trips, [&](const Trip& trip) { return trip.km < least_km; });
  return trips;
}

std::string SpeedText(double km_per_hour) {
  return absl::StrFormat("%.*f km/h", km_per_hour < 10 ? 2 : 0, km_per_hour);
}

std::string AdviceOnUnit(double km_per_hour, std::optional<double> unit) {
  if (!unit) return "check the unit that the matrix names, or drop that and give --matrix-unit";
  const auto speed_in = [&](const auto& choice) { return km_per_hour * *unit / choice.second; };
  const auto best = std::ranges::min(kTimeUnits, {}, [&](const auto& choice) {
    return std::abs(std::log(speed_in(choice) / kUsualKmPerHour));
  });
  if (best.second == *unit)
    return "check the positions, --matrix-unit, and that these are not distances";
  return StrCat("--matrix-unit ", best.first, " would make that ", SpeedText(speed_in(best)));
}

absl::Status RefuseFar(std::span<const Place> places, absl::FunctionRef<std::string(int)> name_of) {
  const std::vector<FarPosition> found = FindFarPositions(places);
  if (found.empty()) return absl::OkStatus();
  std::string message =
      StrCat(name_of(found[0].index), " ", found[0].Describe(name_of(found[0].reference)));
  constexpr int kMostListed = 10;
  for (int other = 1; other < std::min(Size(found), kMostListed); ++other)
    absl::StrAppend(&message, other == 1 ? "; likewise " : ", ", name_of(found[other].index));
  if (Size(found) > kMostListed)
    absl::StrAppend(&message, ", and ", Size(found) - kMostListed, " more");
  return absl::InvalidArgumentError(message);
}

// Whether all of the cells on one side of the diagonal are 0, and not all of those on the other.
bool IsHalfEmpty(const TravelMatrix& times) {
  bool has_above = false;
  bool has_below = false;
  const auto is_time = [](double seconds) { return seconds > 0; };
  for (int row = 0; row < times.size; ++row) {
    has_below |= std::ranges::any_of(times.Row(row).first(row), is_time);
    has_above |= std::ranges::any_of(times.Row(row).subspan(row + 1), is_time);
  }
  return times.size > 2 && has_above != has_below;
}

}  // namespace

absl::Status CheckPositions(const Itinerary& trip) {
  std::vector<Place> places;
  std::vector<int> rows;
  for (int row = 0; row < Size(trip.rows); ++row) {
    const std::optional<Position>& position = trip.rows[row].stop.position;
    if (!position) continue;
    places.push_back({*position, trip.rows[row].is_depot || row == trip.start});
    rows.push_back(row);
  }
  return RefuseFar(places, [&](int index) {
    const StopRow& row = trip.rows[rows[index]];
    const auto is_it = [&](const auto& named) { return named.second == rows[index]; };
    const char* flag = rows[index] == trip.start ? "--start " : "--end ";
    if (std::ranges::any_of(trip.places, is_it)) flag = "the fleet's place ";
    return StrCat(row.line == 0 ? flag : "", Describe(row));
  });
}

absl::Status CheckPositions(const ImportedProblem& imported) {
  if (!imported.spec.travel_times.estimate) return absl::OkStatus();
  std::vector<Place> places;
  places.reserve(imported.annotations.positions.size());
  for (const auto& position : imported.annotations.positions)
    places.push_back({position.value_or(Position()), true});
  const std::vector<Stop>& stops = imported.spec.stops;
  for (const Stop& stop : stops) places[stop.location].is_depot = false;
  return RefuseFar(places, [&](int location) -> std::string {
    const auto stop = std::ranges::find(stops, Location{location}, &Stop::location);
    return stop == stops.end() ? "a vehicle's start or end"
                               : imported.origins.stops[stop - stops.begin()].place;
  });
}

absl::Status CheckSpeeds(const TravelMatrix& times,
                         std::span<const std::optional<Position>> positions,
                         std::optional<double> unit) {
  if (IsHalfEmpty(times)) {
    return absl::InvalidArgumentError(
        "the matrix has only zeros on one side of its diagonal; fill in both ways, or add "
        "--allow-any-speed if those trips really take no time");
  }
  std::vector<Trip> trips = LongerTrips(times, positions);
  const auto implausible = std::max(std::ranges::count_if(trips, &Trip::IsTooFast),
                                    std::ranges::count_if(trips, &Trip::IsTooSlow));
  if (static_cast<double>(implausible) <= kMostTrips * Size(trips)) return absl::OkStatus();
  std::ranges::sort(trips, {}, &Trip::Speed);
  const double speed = trips[trips.size() / 2].Speed();
  return absl::InvalidArgumentError(StrCat("by these positions, the matrix has vehicles go at ",
                                           SpeedText(speed), "; ", AdviceOnUnit(speed, unit),
                                           "; if the speed is right, add --allow-any-speed"));
}

}  // namespace zoneroute
