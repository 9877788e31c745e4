#pragma once

#include <cstdint>
#include <span>

#include "core/model/problem.h"

namespace zoneroute {

// The score of the 2021 Amazon Last Mile Routing Research Challenge: how far one order of the stops
// is from another. 0 is the same order, or its exact reverse; a shuffle scores about 1.
//
// Where the challenge leaves it undefined: fewer than two stops score 0, as does a matrix whose
// cells are all equal, and a missing road counts as the longest one that exists.
class SimilarityScorer {
 public:
  enum class Mode : uint8_t {
    kChallenge,
    // For the planner's own use: only the open legs between the route's places count, and no stop
    // is skipped. On the challenge's routes it is nearly the same, and it is always O(stops).
    kEstimate,
  };

  // Reads the matrix twice. `problem` must outlive the scorer.
  explicit SimilarityScorer(const Problem& problem, Mode mode = Mode::kChallenge);

  // Both orders must hold each stop exactly once. O(stops), but O(stops^2) for orders so far apart
  // that skipping a stop can be cheaper than pairing it.
  double Score(std::span<const StopIndex> reference, std::span<const StopIndex> proposal) const;

 private:
  struct Alignment {
    double cost = 0;
    int edits = 0;
  };

  double Seconds(Location from, Location to) const;
  // Both take stops, and kDepot for the station at either end.
  Alignment Pair(StopIndex reference, StopIndex proposal, Alignment rest) const;
  Alignment Align(std::span<const StopIndex> reference, std::span<const StopIndex> proposal) const;

  const Problem& problem_;
  Mode mode_;
  double shortest_ = kInfinity;
  double longest_ = kInfinity;
  double deviation_ = 0;
};

}  // namespace zoneroute
