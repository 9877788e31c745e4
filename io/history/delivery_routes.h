#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "io/history/delivery_rows.h"

namespace zoneroute {

// One route's rows, with the depot's set apart.
struct DeliveryRoute {
  std::vector<Delivery> stops;  // In the order driven, each once.
  std::string depot_stop_id;
  Position depot;
  int depot_line = 0;  // Of the row that gave its position.
  bool depot_is_guessed = false;
};

using RowFault = absl::FunctionRef<void(int line, std::string cause)>;

// Makes routes of one depot's rows, which are grouped by route. A row that contradicts another is
// left out, and `fault` hears of it. So is one that lies implausibly far from the rest of its
// route, unless that is allowed.
//
// A stop's further rows, as for each parcel, are ignored. A row stands for the depot if it has
// the depot's id, or if it comes first with no zone and most routes begin so. A route with neither
// such a row nor the depot's position takes it from the others, or else from the middle of all
// stops.
std::vector<DeliveryRoute> AssembleRoutes(std::vector<std::vector<Delivery>> rows_by_route,
                                          bool allow_far_stops, RowFault fault);

}  // namespace zoneroute
