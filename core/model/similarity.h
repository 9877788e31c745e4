#pragma once

#include <span>

#include "core/model/route_problem.h"

namespace zoneroute {

// The score of the 2021 Amazon Last Mile Routing Research Challenge: how far one order of the stops
// is from another. 0 is the same order, or its exact reverse; a shuffle scores about 1.
//
// Where the challenge leaves it undefined: fewer than two stops score 0, as does a matrix whose
// cells are all equal, and a missing road counts as the longest one that exists.
class SimilarityScorer {
 public:
  // Reads the whole matrix once. `problem` must outlive the scorer.
  explicit SimilarityScorer(const RouteProblem& problem);

  // Both orders must hold each stop exactly once. O(stops), but O(stops^2) for orders so far apart
  // that skipping a stop can be cheaper than pairing it.
  double Score(std::span<const int> reference, std::span<const int> proposal) const;

 private:
  struct Alignment {
    double cost = 0;
    int edits = 0;
  };

  // Both take stops, and kDepot for the station at either end.
  Alignment Pair(int reference, int proposal, Alignment rest) const;
  Alignment Align(std::span<const int> reference, std::span<const int> proposal) const;

  const RouteProblem& problem_;
  double shortest_ = 0;
  double longest_ = 0;
  double deviation_ = 0;
};

}  // namespace zoneroute
