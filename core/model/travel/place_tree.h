#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/model/travel/travel_matrix.h"

namespace zoneroute {

// Finds the nearest of many places without measuring them all, by the vantage-point tree of
// Yianilos (1993). It is exact for estimated travel, and for as many places as a matrix may have.
// Beyond that it trusts a matrix to obey the triangle inequality, and may miss a few.
class PlaceTree {
 public:
  // `travel_times` must outlive it. O(places * log(places)).
  PlaceTree(const TravelMatrix& travel_times, std::vector<Location> places);

  // Up to `count` indices into the places, the nearest first.
  std::vector<int> Nearest(Location from, int count) const;

 private:
  // A subtree is a run of entries. The first is its vantage point, then come the nearer half of
  // the rest, and then the further half.
  struct Entry {
    double radius = 0;  // Between the halves.
    int index = 0;
  };
  using Found = std::vector<std::pair<double, int>>;  // A heap, with the furthest on top.

  double Distance(Location from, const Entry& to) const;
  void Build(std::span<Entry> entries);
  void Search(std::span<const Entry> entries, Location from, int count, Found& found) const;

  const TravelMatrix& travel_times_;
  std::vector<Location> places_;
  std::vector<Entry> entries_;
  int leaf_size_;
};

}  // namespace zoneroute
