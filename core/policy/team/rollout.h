#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/policy/team/attention_model.h"
#include "core/policy/team/giant_tours.h"

namespace zoneroute {

// Decodes giant tours, all at once and wholly on the model's device. At each step the model picks
// one of the offers that fit, until there is none. Shapes are named as in giant_tours.h.
class Rollout {
 public:
  // Runs the encoder. Each problem gets one greedy tour, and then `samples` drawn ones. `model`
  // must outlive the rollout.
  Rollout(AttentionModel& model, const TeamBatch& batch, int samples, Random& random);

  // Lets the decoder look at the tours once, and takes a few steps on that. Says whether any tour
  // is unfinished; only that waits for the device.
  bool Advance();

  const GiantTours& tours() const { return tours_; }
  // [R], for the choices so far. All 0 without samples.
  const Tensor& log_likelihoods() const { return log_likelihoods_; }

 private:
  TeamOutlook Look(const GiantTours::Offers& offers) const;
  Tensor Describe(const GiantTours::Offers& offers) const;
  void Step(const OfferScorer& scorer, const GiantTours::Offers& offers);
  // From [R, 2 * N] to [R, 1].
  Tensor Choose(const Tensor& scores);

  AttentionModel& model_;
  int steps_left_;
  Tensor problem_of_tour_;  // [R]
  GiantTours tours_;
  TeamEncoding encoding_;
  Tensor nearness_;  // [B, N, 3 * N], at three ranges.
  Tensor damping_;   // These two are constants, which would cost a conversion on every use.
  Tensor no_fit_;
  Tensor per_spacing_;   // [R, 1, 1]
  Tensor offer_scales_;  // [R, kOfferFeatures, 1]
  Tensor fleet_scales_;  // [R, kFleetFeatures, 1]
  Tensor first_row_;     // [R]: where a tour's problem begins in the encoding's queries.
  Tensor greedy_;        // [R, 1]
  Tensor draws_;         // [steps, R, 1], from 0 to 1. Undefined without samples.

  Tensor newest_;       // The node that each tour took last.
  Tensor closed_;       // [R, 1, N]: 0 for a stop that is still open, and very negative otherwise.
  Tensor open_prizes_;  // [R, 1, N]
  Tensor finished_;     // [R, 1, 1]: whether the last step had no offer.
  Tensor log_likelihoods_;
};

}  // namespace zoneroute
