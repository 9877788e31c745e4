#pragma once

#include <span>

#include "core/policy/checkpoint/confidence_curve.h"

namespace zoneroute {

// A planned route's similarity score: what the policy expected, and what it was.
struct Outcome {
  double expected_score = 0;
  double score = 0;
};

// Bayesian logistic regression that leans low. A small history holds back only a few dozen routes,
// which may all be close by luck. So the curve rises above the default one only on good evidence,
// and is then lowered by half of its standard error. Both effects fade as the outcomes grow in
// number.
ConfidenceCurve FitConfidence(std::span<const Outcome> outcomes);

}  // namespace zoneroute
