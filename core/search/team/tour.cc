#include "core/search/team/tour.h"

#include <algorithm>
#include <utility>

namespace zoneroute {

Tour::Tour(const Fleet& fleet, int van)
    : fleet_(&fleet),
      van_(&fleet.van(van)),
      path_{van_->start, van_->end},
      arcs_{0},
      positions_(fleet.node_count(), -1) {
  Reindex(0, 1);
  Retime();
}

std::pair<int, int> Tour::Culprits() const {
  int first = 1;
  for (int position = 1; is_timed() && position <= stop_count(); ++position) {
    const Ticks arrival = EarliestAt(position - 1) + arcs_[position - 1];
    if (arrival > EarliestAt(position)) return {first, position};
    if (arrival < EarliestAt(position)) first = position;  // Time saved before a wait is lost.
  }
  return {first, stop_count()};
}

Ticks Tour::OverrunWith(Node stop, int cut) const {
  if (!is_timed()) return std::max<Ticks>(0, AddedBy(stop, cut) - spare_time());
  const Fleet::Site& site = fleet_->site(stop);
  const Ticks start = std::max(EarliestAt(cut) + Arc(path_[cut], stop), site.earliest);
  return std::max<Ticks>(
      {0, start - site.latest, start + Arc(stop, path_[cut + 1]) - LatestAt(cut + 1)});
}

template <typename NodeAt>
std::optional<Ticks> Tour::IfNoLater(int first, int last, Ticks gain, int64_t& work,
                                     NodeAt node_at) const {
  if (gain <= 0) return std::nullopt;
  Node here = path_[first];
  Ticks now = EarliestAt(first);
  for (int position = first + 1; position <= last; ++position, ++work) {
    const Node next = node_at(position);
    now = std::max(now + Arc(here, next), fleet_->site(next).earliest);
    if (now > fleet_->site(next).latest) return std::nullopt;
    here = next;
  }
  const Ticks allowed = std::max(EarliestAt(last + 1), LatestAt(last + 1));
  return now + Arc(here, path_[last + 1]) <= allowed ? std::optional(gain) : std::nullopt;
}

std::optional<Ticks> Tour::TimeExchange(const Cuts& sorted, Ticks gain, int64_t& work) const {
  return IfNoLater(sorted[0], sorted[2], gain, work, [&](int position) {
    const auto [first, second, third] = sorted;
    const int from = position + second - first;
    return path_[from <= third ? from : from - (third - first)];
  });
}

std::optional<Ticks> Tour::TimeReversal(int first, int second, Ticks gain, int64_t& work) const {
  return IfNoLater(first, second, gain, work,
                   [&](int position) { return path_[first + 1 + second - position]; });
}

void Tour::Exchange(int first, int second, int third) {
  std::rotate(path_.begin() + first + 1, path_.begin() + second + 1, path_.begin() + third + 1);
  std::rotate(arcs_.begin() + first + 1, arcs_.begin() + second + 1, arcs_.begin() + third + 1);
  for (const int cut : {first, first + third - second, third}) Reprice(cut, cut);
  Reindex(first + 1, third);
  Retime();
}

void Tour::Reverse(int first, int second) {
  std::reverse(path_.begin() + first + 1, path_.begin() + second + 1);
  Reprice(first, second);
  Reindex(first + 1, second);
  Retime();
}

void Tour::Splice(int cut, int count, std::span<const Node> stops) {
  const int after = cut + 1;
  for (int position = after; position < after + count; ++position) {
    const Fleet::Site& site = fleet_->site(path_[position]);
    yield_ = yield_ + Yield{-site.worth, -arcs_[position]};
    load_ -= site.load;
    positions_[path_[position]] = -1;
  }
  for (const Node stop : stops) {
    yield_.worth += fleet_->site(stop).worth;
    load_ += fleet_->site(stop).load;
  }
  path_.insert(path_.erase(path_.begin() + after, path_.begin() + after + count), stops.begin(),
               stops.end());
  arcs_.insert(arcs_.erase(arcs_.begin() + after, arcs_.begin() + after + count), stops.size(), 0);
  Reprice(cut, cut + Size(stops));
  Reindex(after, cut_count());
  Retime();
}

void Tour::Reprice(int first_cut, int last_cut) {
  for (int cut = first_cut; cut <= last_cut; ++cut) {
    const Ticks arc = Arc(path_[cut], path_[cut + 1]);
    yield_.busy += arc - std::exchange(arcs_[cut], arc);
  }
}

void Tour::Reindex(int first_position, int last_position) {
  for (int position = first_position; position <= last_position; ++position) {
    positions_[path_[position]] = static_cast<int16_t>(position);
  }
}

void Tour::Retime() {
  if (!is_timed()) return;
  times_.resize(path_.size());
  times_.front().earliest = van_->departure;
  warp_ = 0;
  for (int cut = 0; cut < cut_count(); ++cut) {
    const Fleet::Site& site = fleet_->site(path_[cut + 1]);
    const Ticks start = std::max(times_[cut].earliest + arcs_[cut], site.earliest);
    times_[cut + 1].earliest = std::min({start, site.latest, van_->deadline});
    warp_ += start - times_[cut + 1].earliest;
  }
  times_.back().latest = van_->deadline;
  for (int cut = cut_count() - 1; cut >= 0; --cut) {
    times_[cut].latest =
        std::min(times_[cut + 1].latest - arcs_[cut], fleet_->site(path_[cut]).latest);
  }
}

}  // namespace zoneroute
