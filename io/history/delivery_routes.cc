#include "io/history/delivery_routes.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/model/travel/position.h"
#include "io/cells/amounts.h"
#include "io/cells/doubtful_gap.h"
#include "io/cells/far_positions.h"

namespace zoneroute {
namespace {

using absl::StrCat;
using Rows = std::vector<Delivery>;

// About 500 m. Each parcel may have its own reading of a satellite receiver.
constexpr double kDegreesWithinStop = 0.005;

double SecondsOf(const Delivery& row) { return row.when.seconds; }

bool AreClose(const Position& one, const Position& other) {
  return std::hypot(one.latitude - other.latitude, one.longitude - other.longitude) <=
         kDegreesWithinStop;
}

// Times of day may pass midnight, so the route begins after the longest pause round the clock.
void BeginAfterLongestPause(Rows& rows) {
  double longest = SecondsOf(rows.front()) + kDay - SecondsOf(rows.back());
  int first = 0;
  for (int row = 1; row < Size(rows); ++row) {
    if (const double pause = SecondsOf(rows[row]) - SecondsOf(rows[row - 1]); pause > longest) {
      longest = pause;
      first = row;
    }
  }
  std::ranges::rotate(rows, rows.begin() + first);
}

// With no am or pm, the afternoon would sort before the morning, and leave a gap of many hours.
void DropIfOnTwelveHourClock(Rows& rows, RowFault fault) {
  if (SecondsOf(rows.front()) < kHour || SecondsOf(rows.back()) >= 13 * kHour) return;
  const auto before_gap = FindDoubtfulGap(rows, SecondsOf);
  if (before_gap == rows.end()) return;
  for (auto row = rows.begin(); row <= before_gap; ++row) {
    fault(row->line, "its time may be in the afternoon; use the 24-hour clock, or add am and pm");
  }
  rows.erase(rows.begin(), before_gap + 1);
}

Rows InDrivenOrder(Rows rows, RowFault fault) {
  const bool dated =
      2 * std::ranges::count_if(rows, [](const Delivery& row) { return row.when.has_date; }) >=
      Size(rows);
  std::erase_if(rows, [&](const Delivery& row) {
    if (row.when.has_date == dated) return false;
    fault(row.line, dated ? "its time has no date, unlike the route's others"
                          : "its time has a date, unlike the route's others");
    return true;
  });
  std::ranges::stable_sort(rows, {}, SecondsOf);
  if (!dated && !rows.front().is_numbered) {
    DropIfOnTwelveHourClock(rows, fault);
    BeginAfterLongestPause(rows);
  }

  Rows kept;
  absl::flat_hash_map<std::string, int> place_of;
  for (Delivery& row : rows) {
    if (const auto known = place_of.find(row.stop); known != place_of.end()) {
      if (const Delivery& first = kept[known->second]; !AreClose(first.position, row.position)) {
        fault(row.line,
              StrCat("the stop ", Quoted(row.stop), " is somewhere else on line ", first.line));
      }
    } else if (row.is_numbered && !kept.empty() && SecondsOf(kept.back()) == SecondsOf(row)) {
      fault(row.line, StrCat("another stop has this sequence number, on line ", kept.back().line));
    } else {
      place_of[row.stop] = Size(kept);
      kept.push_back(std::move(row));
    }
  }
  return kept;
}

DeliveryRoute SetDepotApart(Rows rows, bool begins_at_depot) {
  const std::string depot_id = FoldId(rows.front().depot);
  DeliveryRoute route{.depot_stop_id = rows.front().depot};
  std::optional<Position> depot;
  for (Delivery& row : rows) {
    const bool begins = begins_at_depot && &row == &rows.front();
    const bool returns = depot && &row == &rows.back() && AreClose(*depot, row.position);
    const bool is_depot = IsIdOfDepot(row.stop, depot_id) ||
                          (row.zone.empty() && (begins || returns || FoldId(row.stop) == depot_id));
    if (is_depot && route.stops.empty()) route.depot_stop_id = row.stop;
    if (!depot) {
      depot = is_depot ? row.position : row.depot_position;
      route.depot_line = row.line;
    }
    if (!is_depot) route.stops.push_back(std::move(row));
  }
  route.depot = depot.value_or(Position());
  route.depot_is_guessed = !depot;
  return route;
}

// A depot that is dropped is then guessed, like one that has no position.
void DropFarPositions(DeliveryRoute& route, RowFault fault) {
  std::vector<Place> places;
  places.reserve(route.stops.size() + 1);
  for (const Delivery& stop : route.stops) places.push_back({stop.position});
  if (!route.depot_is_guessed) places.push_back({route.depot, /*is_depot=*/true});
  const auto line_of = [&](int index) {
    return places[index].is_depot ? route.depot_line : route.stops[index].line;
  };
  const std::vector<FarPosition> found = FindFarPositions(places);
  for (const FarPosition& far : found) {
    fault(line_of(far.index),
          StrCat(places[far.index].is_depot ? "the depot " : "the stop ",
                 far.Describe(StrCat("that on line ", line_of(far.reference)))));
  }
  for (const FarPosition& far : std::views::reverse(found)) {
    if (places[far.index].is_depot) {
      route.depot_is_guessed = true;
    } else {
      route.stops.erase(route.stops.begin() + far.index);
    }
  }
}

}  // namespace

std::vector<DeliveryRoute> AssembleRoutes(std::vector<Rows> rows_by_route, bool allow_far_stops,
                                          RowFault fault) {
  int zoneless_starts = 0;
  for (Rows& rows : rows_by_route) {
    rows = InDrivenOrder(std::move(rows), fault);
    if (rows.front().zone.empty()) ++zoneless_starts;
  }
  std::vector<DeliveryRoute> routes;
  std::vector<Position> depots;
  std::vector<Position> stops;
  for (Rows& rows : rows_by_route) {
    DeliveryRoute route = SetDepotApart(std::move(rows), 2 * zoneless_starts > Size(rows_by_route));
    if (!allow_far_stops) DropFarPositions(route, fault);
    if (!route.depot_is_guessed) depots.push_back(route.depot);
    for (const Delivery& stop : route.stops) stops.push_back(stop.position);
    if (!route.stops.empty()) routes.push_back(std::move(route));
  }
  const Position usual = MedianOf(depots.empty() ? stops : depots);
  for (DeliveryRoute& route : routes) {
    if (route.depot_is_guessed) route.depot = usual;
    route.depot_is_guessed = depots.empty();
  }
  return routes;
}

}  // namespace zoneroute
