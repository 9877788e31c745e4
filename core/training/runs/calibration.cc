#include "core/training/runs/calibration.h"

#include <cmath>

namespace zoneroute {
namespace {

// The precisions of a normal prior around the default curve. A rise above that curve takes much
// more evidence than a fall below it: real routes lie near it at best, but another fleet's may lie
// far below.
constexpr double kRisePrecision = 4;
constexpr double kFallPrecision = 0.25;
constexpr double kSlopePrecision = 2;
constexpr double kStandardErrorsLower = 0.5;

ConfidenceCurve MostProbableCurve(std::span<const Outcome> outcomes, double intercept_precision) {
  constexpr int kRounds = 500;
  const ConfidenceCurve prior;
  ConfidenceCurve curve;
  // Newton's method with the curvature at its upper bound, 1/4, which cannot overshoot.
  for (int round = 0; round < kRounds; ++round) {
    double pull_intercept = intercept_precision * (prior.intercept - curve.intercept);
    double pull_slope = kSlopePrecision * (prior.slope - curve.slope);
    double ones = intercept_precision;
    double inputs = 0;
    double squares = kSlopePrecision;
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

}  // namespace

ConfidenceCurve FitConfidence(std::span<const Outcome> outcomes) {
  ConfidenceCurve curve = MostProbableCurve(outcomes, kFallPrecision);
  double precision = kFallPrecision;
  if (curve.intercept > ConfidenceCurve().intercept) {
    precision = kRisePrecision;
    curve = MostProbableCurve(outcomes, precision);
  }
  for (const Outcome& outcome : outcomes) {
    const double confidence = curve(outcome.expected_score);
    precision += confidence * (1 - confidence);
  }
  curve.intercept -= kStandardErrorsLower / std::sqrt(precision);
  return curve;
}

}  // namespace zoneroute
