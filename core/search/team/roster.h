#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/search/team/detours.h"
#include "core/search/team/tour.h"

namespace zoneroute {

// A fleet's plan as the search changes it: a tour for each van, and who serves which stop. It notes
// what has changed, so that repair and undo take time in proportion to that.
class Roster {
 public:
  static constexpr int kNobody = -1;

  struct Duty {
    Tour tour;
    DetourRow detours;        // Empty once a change has made it worthless.
    std::vector<Node> fresh;  // Beside arcs that no move has looked at. They may have left since.
  };

  // `orders` may be shorter than the fleet. `fleet` must outlive the roster.
  Roster(const Fleet& fleet, const TeamOrders& orders);

  int van_count() const { return Size(duties_); }
  const Tour& tour(int van) const { return duties_[van].tour; }
  int van_of(Node stop) const { return van_of_[stop]; }
  // For changes that keep the van's set of stops. Those to its tour need a call of Touch.
  Duty& duty(int van) { return duties_[van]; }

  Yield yield() const;
  TeamSolution ToSolution() const;

  // The vans that have changed since the last Match.
  const std::vector<int>& touched() const { return touched_; }
  void Touch(int van);
  void ForgetChanges() { touched_.clear(); }

  // Puts `stops`, which nobody else may serve, in place of the `count` stops after `cut`.
  void Splice(int van, int cut, int count, std::span<const Node> stops);
  // Likewise for one stop more, but leaves it to the caller to update the van's detours.
  void Insert(int van, int cut, Node stop);
  void Remove(Node stop) { Splice(van_of(stop), tour(van_of(stop)).position(stop) - 1, 1, {}); }
  // Gives a van these stops and no others. It takes them from whoever has them, and drops repeats.
  void Assign(int van, std::span<const Node> stops);

  // Becomes equal to `other`, from which it differs only in what either has touched.
  void Match(Roster& other);

 private:
  void SpliceTour(int van, int cut, int count, std::span<const Node> stops);

  std::vector<Duty> duties_;
  std::vector<int16_t> van_of_;
  std::vector<int> touched_;
};

}  // namespace zoneroute
