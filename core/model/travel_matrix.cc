#include "core/model/travel_matrix.h"

#include <algorithm>

#include "core/model/cell_passes.h"

namespace zoneroute {

double TravelMatrix::LongestLeg() const {
  double longest = 0;
  for (int from = 0; from < size; ++from) {
    longest = std::max(
        {longest, LongestRoad(Row(from).first(from)), LongestRoad(Row(from).subspan(from + 1))});
  }
  return longest;
}

bool TravelMatrix::LacksSomeRoad() const {
  int64_t on_diagonal = 0;
  for (int place = 0; place < size; ++place) on_diagonal += Row(place)[place] == kInfinity ? 1 : 0;
  return CountMissingRoads(seconds) > on_diagonal;
}

}  // namespace zoneroute
