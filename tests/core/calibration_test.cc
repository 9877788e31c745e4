#include "core/training/runs/calibration.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"

namespace zoneroute {
namespace {

// Spread as those of real routes are.
std::vector<Outcome> Draw(int count, const ConfidenceCurve& truth, Random& random) {
  std::vector<Outcome> outcomes;
  for (; count > 0; --count) {
    const double expected = 0.04 * std::pow(random.Unit(), 2);
    outcomes.push_back({expected, random.Chance(truth(expected)) ? 0.01 : 0.05});
  }
  return outcomes;
}

double MeanOver(std::span<const Outcome> outcomes, const ConfidenceCurve& curve) {
  double sum = 0;
  for (const Outcome& outcome : outcomes) sum += curve(outcome.expected_score);
  return sum / static_cast<double>(outcomes.size());
}

TEST(Calibration, LeansLowWithinItsSamplingErrorAndSeldomRunsHigh) {
  constexpr int kFits = 100;
  Random random(1);
  // About 25%, 60% and 77% of routes are close.
  for (const double intercept : {-1.8, -0.2, 0.6}) {
    const ConfidenceCurve truth{.intercept = intercept};
    const std::vector<Outcome> later = Draw(500, truth, random);
    const double share = MeanOver(later, truth);
    for (const int held_back : {20, 28, 100}) {
      SCOPED_TRACE(testing::Message() << share << " close, " << held_back << " held back");
      const double sampling_error = std::sqrt(share * (1 - share) / held_back);
      double mean_excess = 0;
      int far_too_high = 0;
      for (int fit = 0; fit < kFits; ++fit) {
        const double excess =
            MeanOver(later, FitConfidence(Draw(held_back, truth, random))) - share;
        mean_excess += excess / kFits;
        far_too_high += excess > 2 * sampling_error ? 1 : 0;
      }
      EXPECT_LT(mean_excess, 0);
      EXPECT_GT(mean_excess, -1.25 * sampling_error);
      EXPECT_LE(far_too_high, 3);
    }
  }
}

TEST(Calibration, TrustsAnUnbrokenRunOfCloseRoutesOnlyWhenItIsLong) {
  Random random(1);
  const auto confidence_after = [&](int count) {
    const std::vector<Outcome> outcomes = Draw(count, {.intercept = 100}, random);
    return MeanOver(outcomes, FitConfidence(outcomes));
  };
  EXPECT_LT(confidence_after(28), 0.87);
  EXPECT_GT(confidence_after(500), 0.97);
}

TEST(Calibration, PromisesLittleWithNoOutcomes) {
  EXPECT_LT(FitConfidence({})(0.01), ConfidenceCurve()(0.01));
}

}  // namespace
}  // namespace zoneroute
