#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/problem.h"

namespace zoneroute {

// A short tree of roads that joins a route's stops, by Prim's algorithm (1957). It says which stops
// are neighbours, and how far apart neighbours usually are, from travel times alone.
class StopTree {
 public:
  // `problem` must have a stop, and outlive the tree. O(stops^2).
  explicit StopTree(const Problem& problem);

  // Stops with no time between them stand at one door.
  int door_count() const { return 1 + Size(links_); }
  // The median time between neighbouring doors, or 0.
  double usual_link_seconds() const;

  enum class Shape : uint8_t {
    kAreas,
    kRagged,  // Neighbours are in different zones more often than on nearly any real route.
    // So often that it could be chance, and it costs much more driving to keep each zone whole.
    kScrambled,
  };
  Shape ShapeOf(const Zoning& zoning) const;

  // The stops of the one or two zones that are strewn among all the others, as a placeholder such
  // as "unknown" is. Ascending, and empty if there are no such zones or more of them, or if
  // they hold half of the stops.
  StopOrder StopsInCatchAllZones(const Zoning& zoning) const;

  struct Link {
    StopIndex from{};  // Both are stops.
    StopIndex to{};
    double seconds = 0;
  };

 private:
  const Problem& problem_;
  std::vector<Link> links_;  // Between doors.
};

// Joins one or more stops, from the first. Each new link is the shortest that leaves the tree.
// O(stops^2).
std::vector<StopTree::Link> GrowTree(const Problem& problem, std::span<const StopIndex> stops);

// Fewer are too few to show whether zones are areas, or too small.
inline constexpr int kFewestDoorsToJudge = 13;

}  // namespace zoneroute
