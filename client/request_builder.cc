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

void WriteMatrix(const TravelMatrix& matrix, v1::TravelTimes& out) {
  out.set_size(matrix.size);
  out.mutable_seconds()->Assign(matrix.seconds.begin(), matrix.seconds.end());
}

// From a RouteSpec to its request, or from a Vehicle to its message.
template <typename Trip, typename Message>
void WriteEnds(const Trip& trip, Message& out) {
  out.set_start_location(trip.start_location);
  if (trip.end_location) out.set_end_location(*trip.end_location);
  out.set_open_end(trip.open_end);
  out.set_departure_seconds(trip.departure_seconds);
}

}  // namespace

v1::PlanRouteRequest ToRequest(const RouteSpec& spec) {
  v1::PlanRouteRequest request;
  for (const Stop& stop : spec.stops) WriteStop(stop, *request.add_stops());
  WriteMatrix(spec.travel_times, *request.mutable_travel_times());
  WriteEnds(spec, request);
  if (spec.latest_end_seconds != kInfinity) request.set_latest_end_seconds(spec.latest_end_seconds);
  request.set_depot_id(spec.depot_id);
  request.mutable_locked_stop_ids()->Assign(spec.locked_stop_ids.begin(),
                                            spec.locked_stop_ids.end());
  return request;
}

v1::PlanTeamRequest ToRequest(const TeamSpec& spec) {
  v1::PlanTeamRequest request;
  for (const Stop& stop : spec.stops) {
    v1::Stop& out = *request.add_stops();
    WriteStop(stop, out);
    out.set_prize(stop.prize);
    out.set_load(stop.load);
    out.set_required(stop.required);
  }
  WriteMatrix(spec.travel_times, *request.mutable_travel_times());
  for (const Vehicle& vehicle : spec.vehicles) {
    v1::Vehicle& out = *request.add_vehicles();
    out.set_id(vehicle.id);
    WriteEnds(vehicle, out);
    out.set_shift_seconds(vehicle.shift_seconds);
    if (vehicle.capacity != kInfinity) out.set_capacity(vehicle.capacity);
  }
  return request;
}

}  // namespace zoneroute
