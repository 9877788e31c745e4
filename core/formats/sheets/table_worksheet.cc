#include "core/formats/sheets/table_worksheet.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/formats/amounts.h"
#include "core/formats/sheets/itinerary.h"
#include "core/formats/sheets/matrix_labels.h"
#include "core/formats/sheets/plausibility.h"
#include "core/formats/time_text.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

constexpr double kUsualDeparture = 8 * kHour;
constexpr double kUsualShift = 8 * kHour;

absl::Status LocateByPosition(Itinerary& trip, std::optional<double> km_per_hour,
                              Worksheet& sheet) {
  PositionLocations locations;
  for (StopRow& row : trip.rows)
    row.stop.location = locations.LocationOf(row.stop.position.value_or(Position()));
  return locations.Estimate(km_per_hour, sheet);
}

absl::Status LocateInMatrix(Itinerary& trip, MatrixFile matrix, const TripOptions& options,
                            Worksheet& sheet) {
  ZR_ASSIGN_OR_RETURN(const std::vector<int> locations, MatchRows(trip, matrix));
  auto& positions = sheet.annotations.positions;
  positions.resize(matrix.times.size);
  for (int row = 0; row < Size(matrix.waypoints); ++row)
    positions[row] = matrix.waypoints[row].position;
  for (int row = 0; row < Size(locations); ++row) {
    Stop& stop = trip.rows[row].stop;
    stop.location = locations[row];
    if (stop.position) positions[stop.location] = stop.position;
  }
  // A routing engine that names its places has shown that they are these, and counts in seconds.
  if (!options.allow_any_speed && matrix.waypoints.empty()) {
    ZR_RETURN_IF_ERROR(
        CheckSpeeds(matrix.times, positions, matrix.unit_is_assumed ? 1 : options.matrix_unit));
  }
  sheet.spec.travel_times = std::move(matrix.times);
  return absl::OkStatus();
}

double DepartureOf(const Itinerary& trip, std::optional<double> given,
                   std::vector<std::string>& notices) {
  const StopRow& start = trip.rows[trip.start];
  if (!given && start.is_depot && start.stop.window.earliest_seconds != -kInfinity) {
    given = start.stop.window.earliest_seconds;
  }
  double departure = given.value_or(kUsualDeparture);
  for (const StopRow& row : trip.rows) {
    const double opening = row.stop.window.earliest_seconds;
    if (!given && opening > 0) departure = std::min(departure, opening);
  }
  if (!given)
    notices.push_back(
        StrCat("Departure is at ", MomentText(departure), "; --depart sets another time."));
  const auto missed = std::ranges::find_if(
      trip.rows, [&](const StopRow& row) { return row.stop.window.latest_seconds < departure; });
  if (missed != trip.rows.end()) {
    notices.push_back(StrCat("The window on line ", missed->line,
                             " ends before the departure; 26:00 is 2:00 the next morning."));
  }
  return departure;
}

absl::Status AddVehicles(const Itinerary& trip, double departure, const TripOptions& options,
                         Worksheet& sheet) {
  Vehicle vehicle{.start_location = trip.rows[trip.start].stop.location,
                  .open_end = options.open_end,
                  .departure_seconds = departure,
                  .shift_seconds = kMaxDurationSeconds,
                  .capacity = options.capacity.value_or(kInfinity)};
  if (trip.end) vehicle.end_location = trip.rows[*trip.end].stop.location;
  const StopRow& last = trip.rows[trip.end.value_or(trip.start)];
  if (options.shift_seconds) {
    vehicle.shift_seconds = *options.shift_seconds;
  } else if (last.is_depot && last.stop.window.latest_seconds != kInfinity) {
    vehicle.shift_seconds = last.stop.window.latest_seconds - departure;
    if (vehicle.shift_seconds < 0)
      return InvalidArgumentError(
          StrCat("line ", last.line, ": the depot closes before the departure"));
  } else if (options.vehicle_count) {
    vehicle.shift_seconds = kUsualShift;
    sheet.annotations.notices.push_back(
        StrCat("A shift lasts ", DurationText(kUsualShift), "; --shift sets another length."));
  }
  sheet.spec.vehicles.assign(options.vehicle_count.value_or(1), vehicle);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Worksheet> ToWorksheet(StopTable table, std::optional<MatrixFile> matrix,
                                      const TripOptions& options) {
  Worksheet sheet{.depot_id = std::move(table.depot_id)};
  std::vector<std::string>& notices = sheet.annotations.notices;
  if (matrix) {
    DropUnusedNumbering(table.rows, table.headings.contains("id"), *matrix);
    notices = matrix->notices;
  }
  ZR_ASSIGN_OR_RETURN(Itinerary trip, FindEnds(std::move(table.rows), matrix, options));
  if (!options.allow_far_stops) ZR_RETURN_IF_ERROR(CheckPositions(trip));
  const bool unit_is_assumed = matrix && matrix->unit_is_assumed;
  ZR_RETURN_IF_ERROR(matrix ? LocateInMatrix(trip, *std::move(matrix), options, sheet)
                            : LocateByPosition(trip, options.km_per_hour, sheet));
  notices.insert(notices.end(), trip.notices.begin(), trip.notices.end());
  if (unit_is_assumed) {
    notices.emplace_back("The matrix is read as seconds; --matrix-unit sets another unit.");
  }
  ZR_RETURN_IF_ERROR(
      AddVehicles(trip, DepartureOf(trip, table.departure_seconds, notices), options, sheet));

  for (StopRow& row : trip.rows) {
    if (row.is_depot) continue;
    sheet.origins.stops.push_back({row.stop.id, StrCat("line ", row.line)});
    if (!row.name.empty()) sheet.annotations.names[row.stop.id] = std::move(row.name);
    sheet.spec.stops.push_back(std::move(row.stop));
  }
  for (const auto& [field, heading] : table.headings)
    sheet.origins.fields[field] = "column " + Quoted(heading);
  notices.insert(notices.begin(), table.notices.begin(), table.notices.end());
  return sheet;
}

}  // namespace zoneroute
