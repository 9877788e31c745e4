#include "core/search/route/visit_search.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "absl/container/btree_map.h"
#include "absl/strings/str_format.h"

#include "core/model/evaluation/schedule.h"

namespace zoneroute {
namespace {

// Of each window, each attempt leaves out this share at both ends when it groups the stops. Fewer
// visits are easier to order, but may tie together stops that belong to different rounds.
constexpr std::array<double, VisitSearch::kAttempts> kMargins = {0.02, 0.1, 0.05, 0.2, 0.01, 0.15};

TimeWindow Narrowed(const TimeWindow& window, double margin) {
  const double length = window.latest_seconds - window.earliest_seconds;
  if (length == kInfinity) return window;
  return {window.earliest_seconds + margin * length, window.latest_seconds - margin * length};
}

// The fewest visits that meet every window, each with the moments between which it must lie. One
// greedy pass from each end finds the latest and the earliest such moments.
std::vector<TimeWindow> FewestVisits(std::vector<TimeWindow> windows) {
  std::vector<TimeWindow> visits;
  std::ranges::sort(windows, {}, &TimeWindow::latest_seconds);
  for (const auto& [opens, closes] : windows) {
    if (visits.empty() || opens > visits.back().latest_seconds) visits.push_back({opens, closes});
  }
  std::ranges::sort(windows, std::greater(), &TimeWindow::earliest_seconds);
  auto visit = visits.rbegin();
  visit->earliest_seconds = windows.front().earliest_seconds;
  for (const auto& [opens, closes] : windows) {
    if (closes < visit->earliest_seconds && visit + 1 != visits.rend())
      (++visit)->earliest_seconds = opens;
  }
  return visits;
}

// Divides the stops of one location among the fewest visits.
std::vector<StopOrder> Divide(const Problem& problem, const StopOrder& stops, double margin) {
  std::vector<TimeWindow> windows;
  for (const StopIndex stop : stops) windows.push_back(Narrowed(problem.stop(stop).window, margin));
  const std::vector<TimeWindow> visits = FewestVisits(windows);
  const auto excess = [](double value, double limit) { return value > limit ? value - limit : 0; };
  std::vector<StopOrder> groups(visits.size());
  for (int index = 0; index < Size(stops); ++index) {
    const auto best = std::ranges::min_element(visits, {}, [&](const TimeWindow& visit) {
      return excess(windows[index].earliest_seconds, visit.earliest_seconds) +
             excess(visit.latest_seconds, windows[index].latest_seconds);
    });
    groups[best - visits.begin()].push_back(stops[index]);
  }
  std::erase(groups, StopOrder());
  return groups;
}

// One stop that stands for several in a row. Their windows bound the middle of its service.
Stop Merge(const Problem& problem, const StopOrder& stops, int index) {
  // Ids that sort in this order keep each visit's index.
  Stop visit = {.id = absl::StrFormat("%04d", index), .location = problem.stop(stops[0]).location};
  auto& [opens, closes] = visit.window;
  for (const StopIndex own : stops) {
    const Stop& stop = problem.stop(own);
    visit.service_seconds += stop.service_seconds;
    opens = std::max(opens, stop.window.earliest_seconds);
    closes = std::min(closes, stop.window.latest_seconds);
  }
  closes -= visit.service_seconds / 2;
  opens = std::min(opens - visit.service_seconds / 2, closes);
  return visit;
}

}  // namespace

std::unique_ptr<VisitSearch> VisitSearch::For(const Problem& problem, int attempt) {
  absl::btree_map<Location, StopOrder> stops_at;
  StopOrder by_deadline = problem.free_stops();
  std::ranges::stable_sort(
      by_deadline, {}, [&](StopIndex stop) { return problem.stop(stop).window.latest_seconds; });
  for (const StopIndex stop : by_deadline) stops_at[problem.stop(stop).location].push_back(stop);
  const Stop& middle = problem.stop(by_deadline[by_deadline.size() / 2]);
  if (2 * stops_at.size() > by_deadline.size() || middle.window.latest_seconds == kInfinity)
    return nullptr;

  ProblemSpec spec;
  std::vector<StopOrder> stops_of_visit;
  for (const auto& [location, stops] : stops_at) {
    for (StopOrder& group : Divide(problem, stops, kMargins[attempt])) {
      spec.stops.push_back(Merge(problem, group, Size(spec.stops)));
      stops_of_visit.push_back(std::move(group));
    }
  }
  spec.travel_times = problem.travel_times();
  spec.vehicles = {
      {.start_location = problem.origin_location(),
       .end_location = problem.end_location(),
       .open_end = !problem.end_location(),
       .departure_seconds = problem.shift().departure_seconds + SecondsUntilFree(problem)}};
  absl::StatusOr<Problem> visits = Problem::Create(std::move(spec));
  // The sums of the times may be past the limits.
  if (!visits.ok()) return nullptr;
  return std::make_unique<VisitSearch>(*std::move(visits), std::move(stops_of_visit));
}

VisitSearch::VisitSearch(Problem visits, std::vector<StopOrder> stops_of_visit)
    : visits_(std::move(visits)), stops_of_visit_(std::move(stops_of_visit)) {}

bool VisitSearch::done() const { return refiner_.state() >= SearchState::kEffortSpent; }

std::vector<Node> VisitSearch::Order() const {
  std::vector<Node> order;
  for (const Node visit : refiner_.best_stops())
    order.insert(order.end(), stops_of_visit_[visit].begin(), stops_of_visit_[visit].end());
  return order;
}

}  // namespace zoneroute
