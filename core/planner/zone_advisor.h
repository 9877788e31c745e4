#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/deadline.h"
#include "core/model/similarity.h"
#include "core/planner/route_report.h"
#include "core/policy/decoding.h"
#include "core/policy/policy.h"

namespace zoneroute {

// Whether `policy`, which may be null, can order this problem's zones in time, and how.
ZoneBasis ChooseZoneBasis(const RouteProblem& problem, const Policy* policy,
                          const Deadline& deadline = {});

inline bool UsesPolicy(ZoneBasis basis) {
  return basis == ZoneBasis::kPolicyWithHistory || basis == ZoneBasis::kPolicyWithoutHistory;
}

// A policy's opinions on one problem, for which ChooseZoneBasis must have chosen it. It encodes the
// problem once, and decodes fewer orders at a time the more zones there are. Both arguments must
// outlive it.
class ZoneAdvisor {
 public:
  struct Proposal {
    ZoneOrder order;
    double log_likelihood = 0;
  };

  ZoneAdvisor(const RouteProblem& problem, const Policy& policy);

  // Whether one more decoding would leave most of the remaining time to the search.
  bool HasTimeToDecode(const Deadline& deadline) const;

  // Up to `count` orders each, the best first.
  std::vector<Proposal> Likeliest(int count);
  std::vector<Proposal> LikeliestOnTime(int count);

  // Draws the orders that confidence is measured against.
  void DrawSamples();
  bool has_samples() const { return !samples_.empty(); }

  // Adds the probabilities of the report's zones, unless that needs a decoding that would be slow
  // for the deadline; and the confidence, if there are samples.
  void Annotate(RouteReport& report, const Deadline& deadline = {});

 private:
  int RowsAffordable(int most, int least) const;
  std::vector<Proposal> Propose(std::vector<DecodedOrder> beam, int count);
  void AddProbabilities(RouteReport& report, const Deadline& deadline);
  double ExpectedScore(const StopOrder& order, const SimilarityScorer& scorer) const;

  const RouteProblem& problem_;
  const Policy& policy_;
  ZoneGraph graph_;
  std::unique_ptr<ZoneDecoder> decoder_;
  std::vector<DecodedOrder> decoded_;  // So that no order is decoded twice.
  std::vector<SampledOrder> samples_;
  std::optional<SimilarityScorer> scorer_;
};

}  // namespace zoneroute
