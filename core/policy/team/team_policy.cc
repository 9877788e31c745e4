#include "core/policy/team/team_policy.h"

#include <array>
#include <utility>

#include "core/base/status_macros.h"
#include "core/policy/team/rollout.h"
#include "core/policy/weights.h"

namespace zoneroute {
namespace {

constexpr uint64_t kSeed = 1;

class RolloutDecoder final : public TourDecoder {
 public:
  RolloutDecoder(std::shared_ptr<AttentionModel> model, Rollout rollout)
      : model_(std::move(model)), rollout_(std::move(rollout)) {}

  bool Advance() override {
    const InferenceScope inference;
    return rollout_.Advance();
  }

  std::vector<StopOrder> Tours() const override {
    const InferenceScope inference;
    return rollout_.tours().Orders();
  }

 private:
  std::shared_ptr<AttentionModel> model_;  // Keeps alive what the rollout refers to.
  Rollout rollout_;
};

}  // namespace

absl::StatusOr<TeamPolicy> TeamPolicy::Create(Checkpoint checkpoint, Device device) {
  auto model = std::make_shared<AttentionModel>(checkpoint.manifest.shape);
  ZR_RETURN_IF_ERROR(LoadOnto(device, checkpoint.weights, *model));
  return TeamPolicy(std::move(checkpoint.manifest), device, std::move(model));
}

TeamPolicy::TeamPolicy(Manifest manifest, Device device, std::shared_ptr<AttentionModel> model)
    : manifest_(std::move(manifest)), device_(device), model_(std::move(model)) {}

std::unique_ptr<TourDecoder> TeamPolicy::Encode(const TeamProblem& problem, int samples) const {
  const InferenceScope inference;
  const std::array features = {ComputeTeamFeatures(problem)};
  Random random(kSeed);
  return std::make_unique<RolloutDecoder>(
      model_, Rollout(*model_, TeamBatch(features, device_), samples, random));
}

}  // namespace zoneroute
