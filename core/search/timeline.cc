#include "core/search/timeline.h"

#include <algorithm>

namespace zoneroute {

void Timeline::Summarise(std::span<const Node> path, std::span<const Ticks> drives) {
  entries_.resize(path.size());
  Ticks busy = 0;
  Ticks now = 0;
  Ticks lateness = 0;
  for (int position = 0; position < Size(path); ++position) {
    const Node node = path[position];
    const NodeTimes& times = instance_->times(node);
    const Ticks start = std::max(now, times.earliest);
    lateness += times.LatenessAt(start);
    entries_[position] = {
        .node = node, .busy = busy, .arrival = now, .start = start, .lateness_so_far = lateness};
    busy += times.service + drives[node];
    now = start + times.service + drives[node];
  }
  int next_window = Size(path);
  int late_count = 0;
  int late_before_wait = 0;
  Ticks slack = kHorizon;
  for (int position = Size(path) - 1; position >= 0; --position) {
    Entry& entry = entries_[position];
    const NodeTimes& times = instance_->times(entry.node);
    if (times.has_window()) next_window = position;
    slack =
        entry.start - entry.arrival + std::clamp<Ticks>(times.tolerated - entry.start, 0, slack);
    const int late = IsLate(position) ? 1 : 0;
    late_count += late;
    late_before_wait = entry.start > entry.arrival ? 0 : late_before_wait + late;
    entry.next_window = next_window;
    entry.late_count = late_count;
    entry.late_before_wait = late_before_wait;
    entry.slack = slack;
  }
}

Timeline::Walk::Walk(const Timeline& timeline, int position, Ticks bound)
    : timeline_(timeline),
      bound_(bound),
      at_(timeline.entries_[position].node),
      now_(timeline.entries_[position].start + timeline.instance_->times(at_).service),
      lateness_(timeline.entries_[position].lateness_so_far) {}

Timeline::Walk& Timeline::Walk::Visit(Node node) {
  const Instance& instance = *timeline_.instance_;
  const NodeTimes& times = instance.times(node);
  const Ticks start = instance.StartAt(at_, node, now_);
  lateness_ += times.LatenessAt(start);
  now_ = start + times.service;
  at_ = node;
  ++steps_;
  return *this;
}

Timeline::Walk& Timeline::Walk::Follow(int first, int last) {
  if (exceeded()) return *this;
  const Instance& instance = *timeline_.instance_;
  const std::vector<Entry>& entries = timeline_.entries_;
  // Between windows, each arrival is this plus the position's `busy`.
  Ticks offset = now_ + instance.Drive(at_, entries[first].node) - entries[first].busy;
  for (int at = entries[first].next_window; at <= last && !exceeded(); ++steps_) {
    const NodeTimes& times = instance.times(entries[at].node);
    offset = std::max(offset, times.earliest - entries[at].busy);
    lateness_ += times.LatenessAt(offset + entries[at].busy);
    if (at == last) break;
    at = entries[at + 1].next_window;
  }
  at_ = entries[last].node;
  now_ = offset + entries[last].busy + instance.times(at_).service;
  return *this;
}

Ticks Timeline::Walk::FinishFrom(int first) {
  if (exceeded()) return lateness_;
  const std::vector<Entry>& entries = timeline_.entries_;
  const Entry& entry = entries[first];
  const Ticks delay = now_ + timeline_.instance_->Drive(at_, entry.node) - entry.arrival;
  const Ticks in_tail = timeline_.lateness() - entries[first - 1].lateness_so_far;
  if (delay <= entry.slack && (delay >= 0 || in_tail == 0)) return lateness_ + in_tail;
  // A delay beyond the slack costs at least its excess, and an advance saves each late stop at
  // most its own length.
  const Ticks least_change = delay > 0
                                 ? std::max(delay - entry.slack, delay * entry.late_before_wait)
                                 : delay * entry.late_count;
  if (const Ticks at_least = lateness_ + in_tail + least_change; at_least > bound_) return at_least;
  return Follow(first, Size(entries) - 1).lateness_;
}

}  // namespace zoneroute
