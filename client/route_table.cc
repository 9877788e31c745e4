#include "client/route_table.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"

#include "client/time_text.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::StreamFormat;

std::string Explain(const v1::PlanRouteResponse& response) {
  const std::string policy = absl::StrFormat(
      "policy %s version %d", Printable(response.policy().name()), response.policy().version());
  switch (response.zone_basis()) {
    case v1::ZONE_BASIS_POLICY_WITH_HISTORY:
      return policy + ", with this depot's history";
    case v1::ZONE_BASIS_POLICY_WITHOUT_HISTORY:
      return policy + ", which has no history for this depot";
    case v1::ZONE_BASIS_NO_POLICY:
      return "travel time alone, because no policy knows this depot";
    case v1::ZONE_BASIS_TOO_MANY_ZONES:
      return "travel time alone, because there are too many for a policy";
    case v1::ZONE_BASIS_NO_TIME_FOR_POLICY:
      return "travel time alone, because the time limit was too short for the policy";
    default:
      return "nothing; this is the shortest route found";
  }
}

void PrintVisits(const v1::PlanRouteRequest& request, const v1::Route& route, std::ostream& out) {
  absl::flat_hash_map<std::string, std::string> zone_of;
  size_t id_width = 4;
  size_t zone_width = 4;
  for (const v1::Stop& stop : request.stops()) {
    zone_of[stop.id()] = Printable(stop.zone_id());
    id_width = std::max(id_width, Printable(stop.id()).size());
    zone_width = std::max(zone_width, zone_of[stop.id()].size());
  }
  const size_t moment_width = std::max<size_t>(8, Moment(route.end_seconds()).size());
  const auto row = [&](const std::string& place, const std::string& id, const std::string& zone,
                       const std::string& arrival, const std::string& wait,
                       const std::string& late) {
    out << StreamFormat("%4s  %-*s  %-*s  %*s  %8s  %8s\n", place, id_width, id, zone_width, zone,
                        moment_width, arrival, wait, late);
  };
  row("#", "stop", "zone", "arrival", "wait", "late");
  int place = 0;
  for (const v1::Visit& visit : route.visits()) {
    row(std::to_string(++place), Printable(visit.stop_id()), zone_of[visit.stop_id()],
        Moment(visit.arrival_seconds()), UnlessZero(visit.wait_seconds()),
        UnlessZero(visit.late_seconds()));
  }
  row("end", "", "", Moment(route.end_seconds()), "-", UnlessZero(route.end_late_seconds()));
}

void PrintZones(const v1::Route& route, std::ostream& out) {
  constexpr int kZonesPerLine = 6;
  int printed = 0;
  for (const v1::ZoneChoice& choice : route.zone_order()) {
    out << (printed++ % kZonesPerLine == 0 ? "\n  " : "  ") << Printable(choice.zone_id());
    if (choice.has_probability()) out << StreamFormat(" (%.0f%%)", 100 * choice.probability());
  }
  out << '\n';
}

void PrintTotals(const v1::Route& route, std::ostream& out) {
  out << StreamFormat("travel %s, waiting %s, late %s", Duration(route.travel_seconds()),
                      Duration(route.wait_seconds()), Duration(std::ceil(route.late_seconds())));
  if (route.has_confidence()) out << StreamFormat(", confidence %.0f%%", 100 * route.confidence());
  out << '\n';
}

}  // namespace

void PrintRouteTable(const v1::PlanRouteRequest& request, const v1::PlanRouteResponse& response,
                     std::ostream& out) {
  const v1::Route& route = response.route();
  PrintVisits(request, route, out);
  out << "\nZones ordered by " << Explain(response) << '.';
  PrintZones(route, out);
  out << '\n' << route.visits_size() << " stops: ";
  PrintTotals(route, out);
  if (response.has_unrefined_travel_seconds()) {
    out << "Travel before refinement: " << Duration(response.unrefined_travel_seconds()) << '\n';
  }
  if (response.has_seconds_over_shortest()) {
    out << "Travel over the shortest route: " << Duration(response.seconds_over_shortest()) << '\n';
  }
  for (const v1::Route& alternative : response.alternatives()) {
    out << "Alternative: ";
    PrintTotals(alternative, out);
  }
}

}  // namespace zoneroute
