#include "client/request_builder.h"

namespace zoneroute {
namespace {

void WriteStop(const Stop& stop, v1::Stop& out) {
  out.set_id(stop.id);
  out.set_location(stop.location);
  out.set_zone_id(stop.zone_id);
  out.set_service_seconds(stop.service_seconds);
  if (stop.position) {
    out.mutable_position()->set_latitude(stop.position->latitude);
    out.mutable_position()->set_longitude(stop.position->longitude);
  }
  const auto [earliest, latest] = stop.window;
  if (earliest != -kInfinity) out.mutable_window()->set_earliest_seconds(earliest);
  if (latest != kInfinity) out.mutable_window()->set_latest_seconds(latest);
}

}  // namespace

v1::PlanRouteRequest ToRequest(const RouteSpec& spec) {
  v1::PlanRouteRequest request;
  for (const Stop& stop : spec.stops) WriteStop(stop, *request.add_stops());
  v1::TravelTimes& matrix = *request.mutable_travel_times();
  matrix.set_size(spec.travel_times.size);
  matrix.mutable_seconds()->Assign(spec.travel_times.seconds.begin(),
                                   spec.travel_times.seconds.end());
  request.set_start_location(spec.start_location);
  if (spec.end_location) request.set_end_location(*spec.end_location);
  request.set_open_end(spec.open_end);
  request.set_departure_seconds(spec.departure_seconds);
  if (spec.latest_end_seconds != kInfinity) request.set_latest_end_seconds(spec.latest_end_seconds);
  request.set_depot_id(spec.depot_id);
  request.mutable_locked_stop_ids()->Assign(spec.locked_stop_ids.begin(),
                                            spec.locked_stop_ids.end());
  return request;
}

}  // namespace zoneroute
