#include "core/planner/zone_advisor.h"

#include <algorithm>
#include <cmath>

namespace zoneroute {
namespace {

constexpr int kBeamWidth = 8;
constexpr int kOnTimeBeamWidth = 20;
constexpr int kSampleCount = 32;
constexpr int kFewestSamples = 4;
constexpr int kDecodingBudget = 100'000;  // Orders times zones squared.
constexpr uint64_t kSamplingSeed = 1;

std::vector<DecodedOrder> First(std::vector<DecodedOrder> orders, int count) {
  orders.resize(std::min(count, Size(orders)));
  return orders;
}

}  // namespace

ZoneBasis ChooseZoneBasis(const RouteProblem& problem, const Policy* policy) {
  const int zone_count = CountFreeZones(problem);
  if (zone_count == 0) return ZoneBasis::kZonesIgnored;
  if (policy == nullptr) return ZoneBasis::kNoPolicy;
  if (zone_count > kMaxPolicyZones) return ZoneBasis::kTooManyZones;
  return policy->KnowsDepot(problem.depot_id()) ? ZoneBasis::kPolicyWithHistory
                                                : ZoneBasis::kPolicyWithoutHistory;
}

ZoneAdvisor::ZoneAdvisor(const RouteProblem& problem, const Policy& policy)
    : problem_(problem),
      policy_(policy),
      graph_(BuildZoneGraph(problem)),
      decoder_(policy.Encode(graph_)) {}

double ZoneAdvisor::EstimatedSeconds(int zone_count) { return 5e-6 * zone_count * zone_count; }

int ZoneAdvisor::RowsAffordable(int most, int least) const {
  return std::max(least, std::min(most, kDecodingBudget / (graph_.size() * graph_.size())));
}

std::vector<DecodedOrder> ZoneAdvisor::Likeliest(int count) {
  return First(BeamSearch(*decoder_, RowsAffordable(kBeamWidth, count)), count);
}

std::vector<DecodedOrder> ZoneAdvisor::LikeliestOnTime(int count) {
  const ZoneClock clock(problem_, graph_);
  return First(BeamSearch(*decoder_, RowsAffordable(kOnTimeBeamWidth, count), &clock), count);
}

DecodedOrder ZoneAdvisor::Judge(const ZoneOrder& order) {
  return ScoreOrder(*decoder_, graph_.ToNodes(order));
}

void ZoneAdvisor::Describe(const DecodedOrder& order, RouteReport& report) const {
  for (int place = 0; place < Size(order.nodes); ++place) {
    report.zones.push_back(
        {graph_.nodes[order.nodes[place]].zone, std::exp(order.log_probabilities[place])});
  }
  report.log_likelihood = order.log_likelihood;
}

void ZoneAdvisor::PrepareConfidence() {
  if (scorer_) return;
  Random random(kSamplingSeed);
  samples_ = SampleOrders(*decoder_, RowsAffordable(kSampleCount, kFewestSamples), random);
  scorer_.emplace(problem_);
}

void ZoneAdvisor::AddConfidence(RouteReport& report) const {
  if (!scorer_) return;
  const Zoning& zoning = problem_.zoning();
  std::vector<int> rank(zoning.zones.size());
  double sum = 0;
  int draws = 0;
  for (const SampledOrder& sample : samples_) {
    for (int place = 0; place < Size(sample.nodes); ++place) {
      rank[graph_.nodes[sample.nodes[place]].zone] = place;
    }
    // The route of a driver who took that order, and agreed with us inside each zone.
    StopOrder rival = report.order;
    std::ranges::stable_sort(std::span(rival).last(problem_.free_stops().size()), {},
                             [&](int stop) { return rank[zoning.zone_of_stop[stop]]; });
    sum += sample.draws * scorer_->Score(rival, report.order);
    draws += sample.draws;
  }
  report.expected_score = sum / draws;
  report.confidence = policy_.manifest().confidence(*report.expected_score);
}

}  // namespace zoneroute
