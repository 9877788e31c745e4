#include "client/team_table.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_format.h"

#include "client/time_text.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::StreamFormat;

std::string_view Explain(v1::UnusedReason reason) {
  if (reason == v1::UNUSED_REASON_NO_ROAD) return "there is no road from its start to its end";
  if (reason == v1::UNUSED_REASON_SHIFT_TOO_SHORT) return "its shift is too short to reach its end";
  return "it is not needed";
}

void PrintRoute(const v1::TeamRoute& route, int number, std::ostream& out) {
  out << "Vehicle "
      << (route.vehicle_id().empty() ? std::to_string(number) : Printable(route.vehicle_id()));
  if (route.visits().empty()) {
    out << " is unused: " << Explain(route.unused_reason()) << ".\n\n";
    return;
  }
  out << StreamFormat(": %d stop%s, prize %.10g, travel %s", route.visits_size(),
                      route.visits_size() == 1 ? "" : "s", route.prize(),
                      Duration(route.travel_seconds()));
  if (route.load() > 0) out << StreamFormat(", load %.10g", route.load());
  size_t id_width = 4;
  for (const v1::Visit& visit : route.visits())
    id_width = std::max(id_width, Printable(visit.stop_id()).size());
  const size_t moment_width = std::max<size_t>(8, Moment(route.end_seconds()).size());
  const auto row = [&](const std::string& place, const std::string& id, const std::string& arrival,
                       const std::string& wait) {
    out << StreamFormat("\n%4s  %-*s  %*s  %8s", place, id_width, id, moment_width, arrival, wait);
  };
  row("#", "stop", "arrival", "wait");
  int place = 0;
  for (const v1::Visit& visit : route.visits()) {
    row(std::to_string(++place), Printable(visit.stop_id()), Moment(visit.arrival_seconds()),
        UnlessZero(visit.wait_seconds()));
  }
  row("end", "", Moment(route.end_seconds()), "-");
  out << "\n\n";
}

void PrintSkipped(const v1::PlanTeamResponse& response, v1::SkipReason reason,
                  std::string_view heading, std::ostream& out) {
  constexpr int kIdsPerLine = 12;
  int printed = 0;
  for (const v1::SkippedStop& skipped : response.skipped()) {
    if (skipped.reason() != reason) continue;
    if (printed == 0) out << heading;
    out << (printed++ % kIdsPerLine == 0 ? "\n  " : "  ") << Printable(skipped.stop_id());
  }
  if (printed > 0) out << "\n\n";
}

}  // namespace

void PrintTeamTable(const v1::PlanTeamResponse& response, std::ostream& out) {
  int number = 0;
  int served = 0;
  for (const v1::TeamRoute& route : response.routes()) {
    PrintRoute(route, ++number, out);
    served += route.visits_size();
  }
  PrintSkipped(response, v1::SKIP_REASON_UNREACHABLE, "Unreachable:", out);
  PrintSkipped(response, v1::SKIP_REASON_CANNOT_FIT, "Cannot fit in any shift:", out);
  PrintSkipped(response, v1::SKIP_REASON_NOT_SELECTED, "Not selected:", out);
  out << StreamFormat("%d of %d stops served: prize %.10g, travel %s\n", served,
                      served + response.skipped_size(), response.prize(),
                      Duration(response.travel_seconds()));
}

}  // namespace zoneroute
