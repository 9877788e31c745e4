#include "core/policy/team/team_policy.h"

#include <array>
#include <utility>

#include "core/base/status.h"
#include "core/policy/networks/weights.h"
#include "core/policy/team/rollout.h"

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
  ZR_ASSIGN_OR_RETURN(auto models, LoadReplicas<AttentionModel>(checkpoint.manifest.shape,
                                                                checkpoint.weights, device));
  return TeamPolicy(std::move(checkpoint.manifest), device, std::move(models));
}

TeamPolicy::TeamPolicy(Manifest manifest, Device device, Replicas<AttentionModel> models)
    : manifest_(std::move(manifest)), device_(device), models_(std::move(models)) {}

std::unique_ptr<TourDecoder> TeamPolicy::Encode(const Problem& problem, int samples,
                                                bool on_device) const {
  const InferenceScope inference;
  const std::shared_ptr<AttentionModel>& model = on_device ? models_.on_device : models_.on_cpu;
  const std::array features = {ComputeTeamFeatures(problem)};
  const TeamBatch batch(features, on_device ? device_ : Device::kCpu);
  Random random(kSeed);
  return std::make_unique<RolloutDecoder>(model, Rollout(*model, batch, samples, random));
}

}  // namespace zoneroute
