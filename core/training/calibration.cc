#include "core/training/calibration.h"

namespace zoneroute {

ConfidenceCurve FitConfidence(std::span<const Outcome> outcomes) {
  constexpr double kPriorStrength = 1;
  constexpr int kRounds = 500;
  const ConfidenceCurve prior;
  ConfidenceCurve curve;
  // Newton's method with the curvature at its upper bound, 1/4, which cannot overshoot.
  for (int round = 0; round < kRounds; ++round) {
    double pull_intercept = kPriorStrength * (prior.intercept - curve.intercept);
    double pull_slope = kPriorStrength * (prior.slope - curve.slope);
    double ones = kPriorStrength;
    double inputs = 0;
    double squares = kPriorStrength;
    for (const auto& [expected_score, score] : outcomes) {
      const double input = ConfidenceCurve::InputOf(expected_score);
      const double error = (score <= kCloseScore ? 1 : 0) - curve(expected_score);
      pull_intercept += error;
      pull_slope += error * input;
      ones += 0.25;
      inputs += 0.25 * input;
      squares += 0.25 * input * input;
    }
    const double determinant = ones * squares - inputs * inputs;
    curve.intercept += (squares * pull_intercept - inputs * pull_slope) / determinant;
    curve.slope += (ones * pull_slope - inputs * pull_intercept) / determinant;
  }
  return curve;
}

}  // namespace zoneroute
