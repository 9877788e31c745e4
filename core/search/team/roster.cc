#include "core/search/team/roster.h"

#include <algorithm>

namespace zoneroute {

Roster::Roster(const Fleet& fleet, const TeamOrders& orders)
    : van_of_(fleet.stop_count(), kNobody) {
  for (int van = 0; van < fleet.van_count(); ++van) duties_.push_back({Tour(fleet, van)});
  for (int van = 0; van < Size(orders); ++van) Assign(van, orders[van]);
}

Yield Roster::yield() const {
  Yield sum;
  for (const Duty& duty : duties_) sum = sum + duty.tour.yield();
  return sum;
}

TeamSolution Roster::ToSolution() const {
  TeamSolution solution{.yield = yield()};
  for (const Duty& duty : duties_)
    solution.orders.emplace_back(duty.tour.stops().begin(), duty.tour.stops().end());
  return solution;
}

void Roster::Touch(int van) {
  if (std::ranges::find(touched_, van) == touched_.end()) touched_.push_back(van);
}

void Roster::SpliceTour(int van, int cut, int count, std::span<const Node> stops) {
  Duty& duty = duties_[van];
  for (const Node stop : duty.tour.stops().subspan(cut, count)) van_of_[stop] = kNobody;
  for (const Node stop : stops) van_of_[stop] = static_cast<int16_t>(van);
  duty.tour.Splice(cut, count, stops);
  duty.fresh.push_back(duty.tour.at(cut));
  if (!stops.empty()) duty.fresh.push_back(stops.back());
  Touch(van);
}

void Roster::Splice(int van, int cut, int count, std::span<const Node> stops) {
  SpliceTour(van, cut, count, stops);
  duties_[van].detours.clear();
}

void Roster::Insert(int van, int cut, Node stop) { SpliceTour(van, cut, 0, {&stop, 1}); }

void Roster::Assign(int van, std::span<const Node> stops) {
  Splice(van, 0, tour(van).stop_count(), {});
  for (const Node& stop : stops) {
    if (van_of(stop) == van) continue;
    if (van_of(stop) != kNobody) Remove(stop);
    Splice(van, tour(van).stop_count(), 0, {&stop, 1});
  }
}

void Roster::Match(Roster& other) {
  for (std::vector<int>* vans : {&touched_, &other.touched_}) {
    for (const int van : *vans) duties_[van] = other.duties_[van];
    vans->clear();
  }
  van_of_ = other.van_of_;
}

}  // namespace zoneroute
