#include "core/policy/team/rollout.h"

#include <algorithm>

namespace zoneroute {
namespace {

// Attention is the dearer half of a step, and what it sees changes slowly.
constexpr int kStepsPerLook = 3;
constexpr float kBarred = -1e9;
constexpr float kLargestFeature = 100;
constexpr float kDamping = 0.3;  // In spacings. It keeps a free stop from seeming infinitely good.
constexpr float kLeastExponent = -30;  // Keeps results from being denormal, which is slow.

// From the project's own generator, so that a seed means the same on every device.
Tensor Draws(int64_t steps, int64_t tours, Random& random) {
  const Tensor draws = torch::empty({steps, tours, 1});
  std::generate_n(draws.data_ptr<float>(), draws.numel(),
                  [&] { return static_cast<float>(1 - random.Unit()); });
  return draws;
}

Tensor Squashed(const Tensor& values, const Tensor& scales) {
  return values.mul_(scales).clamp_(0, kLargestFeature).log1p_();
}

}  // namespace

Rollout::Rollout(AttentionModel& model, const TeamBatch& batch, int samples, Random& random)
    : model_(model),
      steps_left_(batch.stop_count),
      problem_of_tour_(torch::arange(batch.legs.size(0) * (1 + samples), batch.legs.device())
                           .floor_divide(1 + samples)),
      tours_(batch, problem_of_tour_) {
  const torch::Device device = batch.legs.device();
  const int64_t tours = problem_of_tour_.size(0);
  const Tensor spans = (batch.legs / batch.spacing).clamp_max(kLargestFeature);
  encoding_ = model.Encode(batch.nodes, spans.log1p());
  const Tensor decay = torch::tensor({-1.5F, -0.6F, -0.25F}).to(device).view({3, 1});
  nearness_ = (spans.unsqueeze(2) * decay).clamp_min_(kLeastExponent).exp_().flatten(2);

  // In the order of Describe: first the times that count in spacings, then those in shifts.
  per_spacing_ = batch.spacing.reciprocal().index_select(0, problem_of_tour_);
  offer_scales_ = torch::ones({tours, kOfferFeatures, 1}, device);
  offer_scales_.slice(1, 0, 6).copy_(per_spacing_);
  offer_scales_.slice(1, 6, 9).fill_(4);
  fleet_scales_ =
      torch::tensor({0.0F, 2.0F, 1.0F, 0.2F}).to(device).view({1, -1, 1}).repeat({tours, 1, 1});
  fleet_scales_.slice(1, 0, 1).copy_(per_spacing_);

  damping_ = torch::full({}, kDamping, spans.options());
  no_fit_ = torch::full({}, GiantTours::kNoFit, spans.options());
  first_row_ = problem_of_tour_ * batch.legs.size(1);
  greedy_ = torch::arange(tours, device).remainder(1 + samples).eq(0).unsqueeze(1);
  if (samples > 0) draws_ = Draws(steps_left_, tours, random).to(device);
  newest_ = torch::full_like(first_row_, batch.stop_count);
  open_prizes_ = batch.sites.narrow(1, kPrize, 1).index_select(0, problem_of_tour_);
  closed_ = torch::zeros_like(open_prizes_);
  closed_.slice(2, batch.stop_count).fill_(kBarred);
  log_likelihoods_ = torch::zeros({tours}, device);
}

bool Rollout::Advance() {
  OfferScorer scorer;
  for (int step = 0; step < kStepsPerLook && steps_left_ > 0; ++step) {
    --steps_left_;
    const GiantTours::Offers offers = tours_.Survey();
    if (step == 0) scorer = model_.Attend(encoding_, Look(offers));
    Step(scorer, offers);
  }
  return steps_left_ > 0 && !finished_.all().item<bool>();
}

TeamOutlook Rollout::Look(const GiantTours::Offers& offers) const {
  const int64_t nodes = closed_.size(2);
  const Tensor remoteness = (offers.nearest * per_spacing_).clamp_max_(kLargestFeature).log1p_();
  // The open prize around each node: all of it, and that which lies far from the tour.
  const Tensor around = torch::cat({open_prizes_, open_prizes_ * remoteness}, 1)
                            .view({nearness_.size(0), -1, nodes})
                            .bmm(nearness_);
  const Tensor time_left = tours_.TimeLeft();
  const Tensor fleet =
      torch::cat({time_left, time_left, tours_.UnusedVehicles(), open_prizes_.sum(2, true)}, 1);
  return {.newest = first_row_ + newest_.view(-1),
          .fleet = Squashed(fleet, fleet_scales_).squeeze(2),
          .surroundings = around.view({-1, kSurroundingFeatures, nodes}).log1p_(),
          .remoteness = remoteness,
          .closed = closed_};
}

Tensor Rollout::Describe(const GiantTours::Offers& offers) const {
  const Tensor joining = offers.detours.narrow(1, 0, 1);
  const Tensor bargain =
      open_prizes_ / damping_.addcmul(joining, per_spacing_).clamp_min_(kDamping);
  const Tensor beside_best = bargain / bargain.amax(2, true).clamp_min_(1e-9);
  return Squashed(
      torch::cat({offers.detours, offers.slack, offers.way_in, offers.way_out, offers.nearest,
                  joining, offers.slack, offers.room, bargain, beside_best},
                 1),
      offer_scales_);
}

void Rollout::Step(const OfferScorer& scorer, const GiantTours::Offers& offers) {
  const Tensor barred = (offers.detours - closed_).ge(no_fit_);
  finished_ = barred.all({1, 2}, true);
  const Tensor choice = Choose(scorer(Describe(offers)).masked_fill_(barred, kBarred).flatten(1));
  newest_ = tours_.Insert(offers, choice.unsqueeze(2), finished_);
  closed_.scatter_(2, newest_, kBarred);
  open_prizes_.scatter_(2, newest_, 0);
}

Tensor Rollout::Choose(const Tensor& scores) {
  Tensor likeliest = scores.argmax(1, true);
  if (!draws_.defined()) return likeliest;
  const Tensor cumulative = scores.detach().softmax(1).cumsum(1);
  const Tensor mark = draws_[steps_left_] * cumulative.slice(1, -1);
  Tensor choice = likeliest.where(greedy_, cumulative.lt(mark).sum(1, true));
  const Tensor chosen = scores.log_softmax(1).gather(1, choice).view(-1);
  log_likelihoods_ = log_likelihoods_ + chosen.masked_fill(finished_.view(-1), 0);
  return choice;
}

}  // namespace zoneroute
