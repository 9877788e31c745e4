#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/model/similarity.h"
#include "core/planner/route_report.h"
#include "core/policy/decoding.h"
#include "core/policy/policy.h"

namespace zoneroute {

// Whether `policy`, which may be null, can order this problem's zones, and how.
ZoneBasis ChooseZoneBasis(const RouteProblem& problem, const Policy* policy);

inline bool UsesPolicy(ZoneBasis basis) {
  return basis == ZoneBasis::kPolicyWithHistory || basis == ZoneBasis::kPolicyWithoutHistory;
}

// A policy's opinions on one problem, for which ChooseZoneBasis must have chosen it. It encodes the
// problem once, and decodes fewer orders at a time the more zones there are. Both arguments must
// outlive it.
class ZoneAdvisor {
 public:
  ZoneAdvisor(const RouteProblem& problem, const Policy& policy);

  // Roughly how long the constructor and Likeliest take on one core.
  static double EstimatedSeconds(int zone_count);

  // Up to `count` orders each, the best first.
  std::vector<DecodedOrder> Likeliest(int count);
  std::vector<DecodedOrder> LikeliestOnTime(int count);

  DecodedOrder Judge(const ZoneOrder& order);
  ZoneOrder ZonesOf(const DecodedOrder& order) const { return graph_.ToZones(order.nodes); }

  // Fills in the report's zones and likelihood.
  void Describe(const DecodedOrder& order, RouteReport& report) const;

  // Draws orders from the policy, once. That takes about as long as Likeliest.
  void PrepareConfidence();
  // Fills in the report's expected score and confidence from those orders, if they were drawn.
  void AddConfidence(RouteReport& report) const;

 private:
  int RowsAffordable(int most, int least) const;

  const RouteProblem& problem_;
  const Policy& policy_;
  ZoneGraph graph_;
  std::unique_ptr<ZoneDecoder> decoder_;
  std::vector<SampledOrder> samples_;
  std::optional<SimilarityScorer> scorer_;
};

}  // namespace zoneroute
