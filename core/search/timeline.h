#pragma once

#include <span>
#include <vector>

#include "core/search/instance.h"

namespace zoneroute {

// The times along one path, summarised so that the lateness of a changed path is found exactly
// without visiting the stops that have no window, and mostly without visiting the unchanged tail.
class Timeline {
 public:
  // Follows a changed path from some position of the summarised one. It gives up once the lateness
  // must exceed its bound; all that the result then says is that it does.
  class Walk {
   public:
    // Starts just after serving `position`.
    Walk(const Timeline& timeline, int position, Ticks bound);

    Walk& Visit(Node node);
    // Visits positions `first` to `last` of the summarised path, forwards.
    Walk& Follow(int first, int last);
    // Follows the summarised path from `first` to its end, and gives the total lateness.
    Ticks FinishFrom(int first);

    bool exceeded() const { return lateness_ > bound_; }
    // The effort spent, in nodes visited.
    int steps() const { return steps_; }

   private:
    const Timeline& timeline_;
    Ticks bound_;
    Node at_;
    Ticks now_;
    Ticks lateness_;
    int steps_ = 1;
  };

  explicit Timeline(const Instance& instance) : instance_(&instance) {}

  // `drives` holds the time of the arc that leaves each node. O(path).
  void Summarise(std::span<const Node> path, std::span<const Ticks> drives);

  Ticks lateness() const { return entries_.back().lateness_so_far; }
  int late_count() const { return entries_.front().late_count; }
  // Whether the stop at `position` is late, or time saved there would reach one that is.
  bool AddsLateness(int position) const {
    return IsLate(position) || entries_[position + 1].late_before_wait > 0;
  }
  bool IsLate(int position) const {
    return position > 0 &&
           entries_[position].lateness_so_far > entries_[position - 1].lateness_so_far;
  }

 private:
  struct Entry {
    Node node = 0;
    int next_window = 0;  // The first position from here on with a window, or one past the end.
    Ticks busy = 0;       // Travel and service before the arrival here.
    Ticks arrival = 0;
    Ticks start = 0;
    Ticks lateness_so_far = 0;  // Including here.
    int late_count = 0;         // Of the stops from here on.
    int late_before_wait = 0;   // Of those, the ones that any delay here makes later still.
    Ticks slack = 0;            // How much later the arrival could be with no more lateness.
  };

  const Instance* instance_;
  std::vector<Entry> entries_;
};

}  // namespace zoneroute
