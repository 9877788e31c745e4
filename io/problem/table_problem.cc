#include "io/problem/table_problem.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "core/model/limits.h"
#include "io/cells/amounts.h"
#include "io/cells/time_text.h"
#include "io/matrix/matrix_labels.h"
#include "io/problem/itinerary.h"
#include "io/problem/plausibility.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

constexpr double kUsualDeparture = 8 * kHour;
constexpr double kUsualShift = 8 * kHour;

absl::Status LocateByPosition(Itinerary& trip, std::optional<double> km_per_hour,
                              ImportedProblem& imported) {
  PositionLocations locations;
  for (StopRow& row : trip.rows)
    row.stop.location = locations.LocationOf(row.stop.position.value_or(Position()));
  return locations.Estimate(km_per_hour, imported);
}

absl::Status LocateInMatrix(Itinerary& trip, MatrixFile matrix, const TripOptions& options,
                            ImportedProblem& imported) {
  ZR_ASSIGN_OR_RETURN(const std::vector<int> locations, MatchRows(trip, matrix));
  auto& positions = imported.annotations.positions;
  positions.resize(matrix.times.size);
  for (int row = 0; row < Size(matrix.waypoints); ++row)
    positions[row] = matrix.waypoints[row].position;
  for (int row = 0; row < Size(locations); ++row) {
    Stop& stop = trip.rows[row].stop;
    stop.location = Location{locations[row]};
    if (stop.position) positions[stop.location] = stop.position;
  }
  // A routing engine that names its places has shown that they are these, and counts in seconds.
  if (!options.allow_any_speed && matrix.waypoints.empty()) {
    ZR_RETURN_IF_ERROR(
        CheckSpeeds(matrix.times, positions, matrix.unit_is_assumed ? 1 : options.matrix_unit));
  }
  imported.spec.travel_times = std::move(matrix.times);
  return absl::OkStatus();
}

// With no departure given, the vehicles may leave as late as the last window opens, if their depot
// is still open then.
Vehicle ChooseDeparture(const Itinerary& trip, std::optional<double> given,
                        std::vector<std::string>& notices) {
  const StopRow& start = trip.rows[trip.start];
  const bool depot_opens = start.is_depot && start.stop.window.earliest_seconds != -kInfinity;
  double departure =
      given.value_or(depot_opens ? start.stop.window.earliest_seconds : kUsualDeparture);
  double last_opening = -kInfinity;
  for (const StopRow& row : trip.rows) {
    const double opening = row.stop.window.earliest_seconds;
    if (!given && !depot_opens && opening > 0) departure = std::min(departure, opening);
    if (!row.is_depot) last_opening = std::max(last_opening, opening);
  }
  if (start.is_depot) last_opening = std::min(last_opening, start.stop.window.latest_seconds);
  Vehicle vehicle{.departure_seconds = departure};
  if (!given && last_opening > departure) vehicle.latest_departure_seconds = last_opening;
  if (!given && (!depot_opens || vehicle.latest_departure_seconds)) {
    notices.push_back(
        StrCat("Departure is at ", MomentText(departure),
               vehicle.latest_departure_seconds ? ", or later where that saves waiting" : "",
               "; --depart sets another time."));
  }
  const auto missed = std::ranges::find_if(
      trip.rows, [&](const StopRow& row) { return row.stop.window.latest_seconds < departure; });
  if (missed != trip.rows.end()) {
    notices.push_back(StrCat("The window on line ", missed->line,
                             " ends before the departure; 26:00 is 2:00 the next morning."));
  }
  return vehicle;
}

absl::Status AddVehicles(const Itinerary& trip, Vehicle vehicle, const TripOptions& options,
                         ImportedProblem& imported) {
  vehicle.start_location = trip.rows[trip.start].stop.location;
  vehicle.open_end = options.open_end;
  vehicle.shift_seconds = kMaxDurationSeconds;
  vehicle.capacity = options.capacity.value_or(kInfinity);
  if (trip.end) vehicle.end_location = trip.rows[*trip.end].stop.location;
  const StopRow& last = trip.rows[trip.end.value_or(trip.start)];
  if (last.is_depot) vehicle.latest_end_seconds = last.stop.window.latest_seconds;
  if (vehicle.latest_end_seconds < vehicle.departure_seconds) {
    return InvalidArgumentError(
        StrCat("line ", last.line, ": the depot closes before the departure"));
  }
  if (options.shift_seconds) {
    vehicle.shift_seconds = *options.shift_seconds;
  } else if (options.vehicle_count && vehicle.latest_end_seconds == kInfinity) {
    vehicle.shift_seconds = kUsualShift;
    imported.annotations.notices.push_back(
        StrCat("A shift lasts ", DurationText(kUsualShift), "; --shift sets another length."));
  }
  imported.spec.vehicles.assign(options.vehicle_count.value_or(1), vehicle);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ImportedProblem> ImportTable(StopTable table, std::optional<MatrixFile> matrix,
                                            const TripOptions& options) {
  ImportedProblem imported;
  imported.spec.depot_id = std::move(table.depot_id);
  std::vector<std::string>& notices = imported.annotations.notices;
  if (matrix) {
    DropUnusedNumbering(table.rows, table.headings.contains("id"), *matrix);
    notices = matrix->notices;
  }
  ZR_ASSIGN_OR_RETURN(Itinerary trip, FindEnds(std::move(table.rows), matrix, options));
  if (!options.allow_far_stops) ZR_RETURN_IF_ERROR(CheckPositions(trip));
  const bool unit_is_assumed = matrix && matrix->unit_is_assumed;
  ZR_RETURN_IF_ERROR(matrix ? LocateInMatrix(trip, *std::move(matrix), options, imported)
                            : LocateByPosition(trip, options.km_per_hour, imported));
  notices.insert(notices.end(), trip.notices.begin(), trip.notices.end());
  if (unit_is_assumed) {
    notices.emplace_back("The matrix is read as seconds; --matrix-unit sets another unit.");
  }
  ZR_RETURN_IF_ERROR(AddVehicles(trip, ChooseDeparture(trip, table.departure_seconds, notices),
                                 options, imported));

  for (StopRow& row : trip.rows) {
    if (row.is_depot) continue;
    imported.origins.stops.push_back({row.stop.id, StrCat("line ", row.line)});
    if (!row.name.empty()) imported.annotations.names[row.stop.id] = std::move(row.name);
    imported.spec.stops.push_back(std::move(row.stop));
  }
  for (const auto& [field, heading] : table.headings)
    imported.origins.fields[field] = "column " + Quoted(heading);
  notices.insert(notices.begin(), table.notices.begin(), table.notices.end());
  return imported;
}

}  // namespace zoneroute
