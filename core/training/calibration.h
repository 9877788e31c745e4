#pragma once

#include <span>

#include "core/policy/confidence_curve.h"

namespace zoneroute {

// A planned route's similarity score: what the policy expected, and what it was.
struct Outcome {
  double expected_score = 0;
  double score = 0;
};

// Logistic regression, drawn gently towards the default curve so that a few routes, or routes that
// are all close, still give a sane one.
ConfidenceCurve FitConfidence(std::span<const Outcome> outcomes);

}  // namespace zoneroute
