#include "io/problem/itinerary.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "core/model/travel/position.h"
#include "io/cells/id_index.h"
#include "io/cells/position_cells.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using Rows = std::vector<StopRow>;

IdIndex IndexOf(const Rows& rows) {
  IdIndex index;
  for (int place = 0; place < Size(rows); ++place) index.Add(rows[place].stop.id, place);
  for (int place = 0; place < Size(rows); ++place) index.Add(rows[place].label, place);
  return index;
}

std::optional<int> FindRow(const Rows& rows, std::string_view id) { return IndexOf(rows).Find(id); }

// Whether the location column says which row of an unlabelled matrix each stop has.
bool AreNumbered(const Rows& rows) {
  return std::ranges::any_of(
      rows, [](const StopRow& row) { return row.line > 0 && ParseWholeNumber(row.location).ok(); });
}

// For a flag that names no row of the table.
absl::StatusOr<StopRow> RowFor(std::string_view flag, const std::string& text,
                               const std::optional<MatrixFile>& matrix) {
  if (matrix && IdIndex(matrix->labels).Find(text))
    return StopRow{.stop = {.id = text}, .is_depot = true};
  if (const auto position = ParsePosition(text, AxisOrder::kLatitudeFirst); position.ok()) {
    return StopRow{.stop = {.id = text, .position = *position}, .is_depot = true};
  }
  return InvalidArgumentError(
      StrCat(flag, " ", Quoted(text), " is neither the id of a row nor LATITUDE,LONGITUDE"));
}

// The matrix's own row for the start, if it plainly has one that the table lacks.
std::optional<StopRow> SpareRow(const Rows& rows, const MatrixFile& matrix) {
  if (matrix.labels.empty()) {
    if (!AreNumbered(rows) && matrix.times.size != Size(rows) + 1) return std::nullopt;
    return StopRow{.stop = {.id = "start"}, .location = "0", .is_depot = true};
  }
  const IdIndex index(matrix.labels);
  std::vector<std::string> spare = matrix.labels;
  for (const StopRow& row : rows) {
    for (const std::string* key : {&row.stop.id, &row.label, &row.location}) {
      if (const std::optional<int> used = index.Find(*key)) spare[*used].clear();
    }
  }
  std::erase(spare, "");
  std::erase_if(spare, MeansTotal);
  if (spare.size() > 1) std::erase_if(spare, std::not_fn(MeansDepot));
  if (spare.size() != 1) return std::nullopt;
  return StopRow{.stop = {.id = spare.front()}, .is_depot = true};
}

absl::Status FindDepots(Itinerary& trip, std::optional<int>& start) {
  for (int place = 0; place < Size(trip.rows); ++place) {
    const StopRow& row = trip.rows[place];
    const auto is_it = [&](const auto& named) { return named.second == place; };
    if (!row.is_depot || std::ranges::any_of(trip.places, is_it)) continue;
    std::optional<int>& role = start || row.is_end ? trip.end : start;
    if (role) {
      return InvalidArgumentError(StrCat("line ", row.line,
                                         ": is one depot too many; a plan has a start and an end, "
                                         "unless --fleet gives each vehicle its own"));
    }
    role = place;
  }
  return absl::OkStatus();
}

// For a --start that names no row of the table. With a matrix, a position stands for its spare row.
absl::StatusOr<StopRow> GivenStart(const Rows& rows, const std::optional<MatrixFile>& matrix,
                                   const std::string& text) {
  ZR_ASSIGN_OR_RETURN(StopRow given, RowFor("--start", text, matrix));
  if (!matrix || !given.stop.position) return given;
  std::optional<StopRow> spare = SpareRow(rows, *matrix);
  if (!spare) return InvalidArgumentError("the matrix has no row of its own for --start");
  spare->stop.position = given.stop.position;
  return *std::move(spare);
}

void PrependStart(StopRow start, Itinerary& trip) {
  trip.rows.insert(trip.rows.begin(), std::move(start));
  if (trip.end) ++*trip.end;
  for (auto& [text, row] : trip.places) ++row;
}

// The matrix's spare row, or else the first stop.
void GuessStart(const std::optional<MatrixFile>& matrix, Itinerary& trip) {
  if (matrix) {
    if (std::optional<StopRow> spare = SpareRow(trip.rows, *matrix)) {
      trip.notices.push_back(matrix->labels.empty() ? "The start is the first row of the matrix."
                                                    : StrCat("The start is the matrix's row ",
                                                             Quoted(spare->stop.id), "."));
      PrependStart(*std::move(spare), trip);
      return;
    }
  }
  trip.notices.push_back(StrCat("No row is a depot, so the start is at the first stop, ",
                                Quoted(trip.rows.front().stop.id),
                                "; --start names another place."));
}

// A customer's window is not a depot's opening hours.
void MakeDepot(StopRow& row) {
  if (!std::exchange(row.is_depot, true)) row.stop.window = {};
}

// Returns the first that the table has as a depot, or else the first that is a start.
absl::StatusOr<std::optional<int>> FindFleetPlaces(const FleetTable& fleet,
                                                   const std::optional<MatrixFile>& matrix,
                                                   Itinerary& trip) {
  const IdIndex index = IndexOf(trip.rows);
  std::optional<int> depot;
  std::optional<int> first_start;
  for (const FleetRow& vehicle : fleet.rows) {
    for (const std::string* text : {&vehicle.start, &vehicle.end}) {
      if (text->empty()) continue;
      const auto [entry, is_new] =
          trip.places.try_emplace(*text, index.Find(*text).value_or(Size(trip.rows)));
      const int place = entry->second;
      if (place == Size(trip.rows)) {
        const std::string source = StrCat(Printable(fleet.name), ", line ", vehicle.line, ":");
        ZR_ASSIGN_OR_RETURN(trip.rows.emplace_back(), RowFor(source, *text, matrix));
      } else if (!depot && is_new && trip.rows[place].is_depot) {
        depot = place;
      }
      if (!first_start && text == &vehicle.start) first_start = place;
      MakeDepot(trip.rows[place]);
    }
  }
  return depot ? depot : first_start;
}

void TellOfDepots(Itinerary& trip) {
  for (int place = 0; place < Size(trip.rows); ++place) {
    const StopRow& row = trip.rows[place];
    if (!row.is_depot || row.line == 0 || MeansDepot(row.stop.id) || MeansDepot(row.label))
      continue;
    const char* const other_role = place == trip.end ? "the end" : "a depot";
    trip.notices.push_back(StrCat(Describe(row), " is ",
                                  place == trip.start ? "the start" : other_role,
                                  ", and so not a stop."));
  }
}

// With a 0 in the corner, labels that are numbers look like a first row of times.
bool BeginsWithIds(const TravelMatrix& times, const Rows& rows) {
  std::vector<double> ids;
  for (const StopRow& row : rows) {
    if (row.line > 0) ids.push_back(ParseNumber(row.stop.id).value_or(-1));
  }
  return ids.size() > 1 && std::ranges::is_permutation(times.Row(0).last(times.size - 1), ids);
}

absl::StatusOr<int> MatchByLabel(const StopRow& row, const IdIndex& labels, bool by_id) {
  const std::string& id = row.label.empty() ? row.stop.id : row.label;
  const std::string& key = by_id || row.location.empty() ? id : row.location;
  if (const std::optional<int> found = labels.Find(key)) return *found;
  return InvalidArgumentError(
      StrCat("the matrix has no row labelled ", Quoted(key), ", for ", Describe(row)));
}

absl::StatusOr<int> MatchByNumber(const StopRow& row, int size) {
  const int64_t number = ParseWholeNumber(row.location).value_or(-1);
  if (number >= 0 && number < size) return static_cast<int>(number);
  return InvalidArgumentError(StrCat("the location of ", Describe(row), " is ",
                                     Quoted(row.location), ", but the matrix's rows run from 0 to ",
                                     size - 1));
}

// Order alone ties the two files, so one that was sorted since would give a wrong route.
absl::Status CheckWaypoint(const StopRow& row, const MatrixFile& matrix, int place) {
  constexpr double kSlackKm = 0.25;
  const MatrixFile::Waypoint& own = matrix.waypoints[place];
  const auto km_to = [&](const MatrixFile::Waypoint& waypoint) {
    return KilometresBetween(row.stop.position.value_or(own.position), waypoint.position);
  };
  const double km = km_to(own);
  if (km <= own.moved_km.value_or(0) + kSlackKm) return absl::OkStatus();
  // An engine moves a place to the nearest road, so no other waypoint can be much nearer.
  if (!own.moved_km && km <= km_to(std::ranges::min(matrix.waypoints, {}, km_to)) + kSlackKm)
    return absl::OkStatus();
  return InvalidArgumentError(
      absl::StrFormat("%s lies %.1f km from its place in the matrix, which must list the places in "
                      "this file's order",
                      Describe(row), km));
}

}  // namespace

absl::StatusOr<Itinerary> FindEnds(Rows rows, const std::optional<MatrixFile>& matrix,
                                   const TripOptions& options) {
  Itinerary trip{.rows = std::move(rows)};
  std::optional<int> start;
  ZR_ASSIGN_OR_RETURN(const std::optional<int> fleet_start,
                      FindFleetPlaces(options.fleet, matrix, trip));
  ZR_RETURN_IF_ERROR(FindDepots(trip, start));
  if (!start) start = fleet_start;
  if (options.open_end) trip.end.reset();
  if (!options.end.empty()) {
    trip.end = FindRow(trip.rows, options.end).value_or(Size(trip.rows));
    if (trip.end == Size(trip.rows)) {
      ZR_ASSIGN_OR_RETURN(trip.rows.emplace_back(), RowFor("--end", options.end, matrix));
    }
    MakeDepot(trip.rows[*trip.end]);
  }
  if (!options.start.empty()) start = FindRow(trip.rows, options.start);
  if (start) {
    trip.start = *start;
    MakeDepot(trip.rows[*start]);
  } else if (options.start.empty()) {
    GuessStart(matrix, trip);
  } else {
    ZR_ASSIGN_OR_RETURN(StopRow given, GivenStart(trip.rows, matrix, options.start));
    PrependStart(std::move(given), trip);
  }
  TellOfDepots(trip);
  return trip;
}

absl::StatusOr<std::vector<int>> MatchRows(const Itinerary& itinerary, const MatrixFile& matrix) {
  const Rows& rows = itinerary.rows;
  const int size = matrix.times.size;
  std::vector<int> matched;
  if (!matrix.labels.empty()) {
    const IdIndex labels(matrix.labels);
    // A column named location often holds addresses, which are no labels.
    const bool by_id = std::ranges::none_of(
        rows, [&](const StopRow& row) { return labels.Find(row.location).has_value(); });
    for (const StopRow& row : rows) {
      ZR_ASSIGN_OR_RETURN(matched.emplace_back(), MatchByLabel(row, labels, by_id));
    }
  } else if (AreNumbered(rows)) {
    for (const StopRow& row : rows) {
      ZR_ASSIGN_OR_RETURN(matched.emplace_back(), MatchByNumber(row, size));
    }
  } else if (size == Size(rows)) {
    if (BeginsWithIds(matrix.times, rows)) {
      return InvalidArgumentError(
          "the matrix's first row holds the stops' ids; leave its corner blank if they are labels");
    }
    matched = Sequence(size);
  } else {
    return InvalidArgumentError(StrCat("has ", rows.size(), " places, but the matrix has ", size,
                                       " rows, and no labels to tell which is which"));
  }
  for (int place = 0; place < Size(rows) && !matrix.waypoints.empty(); ++place) {
    ZR_RETURN_IF_ERROR(CheckWaypoint(rows[place], matrix, matched[place]));
  }
  return matched;
}

}  // namespace zoneroute
