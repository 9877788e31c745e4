#pragma once

#include <cmath>

namespace zoneroute {

// A route is close to the driver's if their similarity score is at most this.
inline constexpr double kCloseScore = 0.03;

// Turns the similarity score that a policy expects of a route into the probability that the route
// is close to what a driver would do. A logistic curve, which the trainer fits on held-back days.
struct ConfidenceCurve {
  // Even an undisputed zone order leaves this much to the order of the stops.
  static constexpr double kScoreFloor = 0.005;

  static double InputOf(double expected_score) {
    return std::log((expected_score + kScoreFloor) / kCloseScore);
  }
  double operator()(double expected_score) const {
    return 1 / (1 + std::exp(-intercept - slope * InputOf(expected_score)));
  }

  double intercept = 0;
  double slope = -1;
};

}  // namespace zoneroute
