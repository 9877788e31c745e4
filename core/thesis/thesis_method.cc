#include "core/thesis/thesis_method.h"

#include <utility>

#include "core/policy/networks/torch_decoder.h"
#include "core/policy/networks/weights.h"
#include "core/thesis/glimpse_network.h"
#include "core/thesis/time_rows.h"
#include "core/thesis/zone_by_zone.h"

namespace zoneroute {
namespace {

class SecondStageSearch final : public RouteSearch {
 public:
  SecondStageSearch(const Problem& problem, SecondStage stage, ZoneOrder zones)
      : stops_(problem, stage), zones_(std::move(zones)), initial_(stops_.RouteThrough(zones_)) {}

  void RunSlice() override {
    if (!stops_.done()) stops_.Advance();
  }
  SearchState state() const override {
    return stops_.done() ? SearchState::kFinished : SearchState::kDescending;
  }
  StopOrder InitialOrder() const override { return initial_; }
  std::vector<StopOrder> BestOrders() const override { return {stops_.RouteThrough(zones_)}; }
  Cost Faults() const override { return {}; }

 private:
  ZoneByZone stops_;
  ZoneOrder zones_;
  StopOrder initial_;
};

class ThesisMethod final : public ZoneMethod {
 public:
  ThesisMethod(SecondStage stage, Replicas<GlimpseNetwork> networks)
      : stage_(stage), networks_(std::move(networks)) {}

  Features Describe(const ZoneGraph& graph, const History& /*history*/) const override {
    return ComputeTimeRows(graph);
  }
  std::unique_ptr<ZoneDecoder> Encode(const Features& features) const override {
    return MakeTorchDecoder(networks_.on_cpu, features);
  }
  ZoneNetwork& network_on_device() const override { return *networks_.on_device; }
  int beam_width() const override { return 1; }
  std::unique_ptr<RouteSearch> OwnSearch(const Problem& problem,
                                         const ZoneOrder& zones) const override {
    if (!ZoneByZone::Suits(problem)) return nullptr;
    return std::make_unique<SecondStageSearch>(problem, stage_, zones);
  }

 private:
  SecondStage stage_;
  Replicas<GlimpseNetwork> networks_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const ZoneMethod>> LoadThesisMethod(const ThesisDesign& design,
                                                                   const StoredTensors& weights,
                                                                   Device device) {
  ZR_ASSIGN_OR_RETURN(auto networks, LoadReplicas<GlimpseNetwork>(design, weights, device));
  return std::make_shared<ThesisMethod>(design.second_stage, std::move(networks));
}

}  // namespace zoneroute
