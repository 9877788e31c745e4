// Plans three stops: plan_route [HOST:PORT]

#include <array>
#include <chrono>
#include <iostream>

#include "zoneroute/client.h"

int main(int argc, char** argv) {
  zoneroute::ClientOptions options;
  if (argc > 1) options.server = argv[1];
  options.timeout = std::chrono::seconds(10);
  const zoneroute::Client client(options);

  zoneroute::v1::PlanRouteRequest request;
  const auto add_stop = [&](const char* id, int location, const char* zone, double service) {
    zoneroute::v1::Stop* stop = request.add_stops();
    stop->set_id(id);
    stop->set_location(location);
    stop->set_zone_id(zone);
    stop->set_service_seconds(service);
    return stop;
  };
  add_stop("bakery", 1, "north", 120);
  add_stop("school", 2, "north", 120);
  add_stop("clinic", 3, "east", 0)->mutable_window()->set_latest_seconds(29'700);
  request.set_departure_seconds(8 * 3600);

  // Row 0 is the depot, and each row is an origin.
  constexpr std::array<std::array<double, 4>, 4> kSeconds = {
      {{0, 600, 660, 900}, {620, 0, 90, 400}, {650, 80, 0, 300}, {880, 420, 310, 0}}};
  zoneroute::v1::TravelTimes* times = request.mutable_travel_times();
  times->set_size(kSeconds.size());
  for (const auto& row : kSeconds) times->mutable_seconds()->Add(row.begin(), row.end());

  const auto response = client.PlanRoute(request);
  if (!response.ok()) {
    std::cerr << response.status() << '\n';
    return 1;
  }
  for (const zoneroute::v1::Visit& visit : response->route().visits()) {
    std::cout << visit.stop_id() << " at " << visit.arrival_seconds() << " s\n";
  }
}
