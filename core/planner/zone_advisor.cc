#include "core/planner/zone_advisor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace zoneroute {
namespace {

constexpr int kBeamWidth = 8;
constexpr int kOnTimeBeamWidth = 20;
constexpr int kSampleCount = 32;
constexpr int kFewestSamples = 4;
constexpr int kDecodingBudget = 100'000;  // Orders times zones squared.
constexpr uint64_t kSamplingSeed = 1;

// Up to this many zones, what an answer needs of the policy takes a few milliseconds, and is done
// whatever the clock says.
constexpr int kZonesAlwaysDecoded = 44;

// Whether a pass of the network on one core would take at most about half of the time left.
bool HasTimeForPass(int zone_count, const Deadline& deadline) {
  constexpr double kSecondsPerPair = 5e-6;
  return !deadline.PassesWithin(2 * kSecondsPerPair * zone_count * zone_count);
}

bool CanAffordNeededPass(int zone_count, const Deadline& deadline) {
  return zone_count <= kZonesAlwaysDecoded || HasTimeForPass(zone_count, deadline);
}

}  // namespace

ZoneBasis ChooseZoneBasis(const RouteProblem& problem, const Policy* policy,
                          const Deadline& deadline) {
  const int zone_count = CountFreeZones(problem);
  if (zone_count == 0) return ZoneBasis::kZonesIgnored;
  if (policy == nullptr) return ZoneBasis::kNoPolicy;
  if (zone_count > kMaxPolicyZones) return ZoneBasis::kTooManyZones;
  if (!CanAffordNeededPass(zone_count, deadline)) return ZoneBasis::kNoTimeForPolicy;
  return policy->KnowsDepot(problem.depot_id()) ? ZoneBasis::kPolicyWithHistory
                                                : ZoneBasis::kPolicyWithoutHistory;
}

ZoneAdvisor::ZoneAdvisor(const RouteProblem& problem, const Policy& policy)
    : problem_(problem),
      policy_(policy),
      graph_(BuildZoneGraph(problem)),
      decoder_(policy.Encode(graph_)) {}

bool ZoneAdvisor::HasTimeToDecode(const Deadline& deadline) const {
  return HasTimeForPass(graph_.size() - 1, deadline);
}

int ZoneAdvisor::RowsAffordable(int most, int least) const {
  return std::max(least, std::min(most, kDecodingBudget / (graph_.size() * graph_.size())));
}

std::vector<ZoneAdvisor::Proposal> ZoneAdvisor::Likeliest(int count) {
  return Propose(BeamSearch(*decoder_, RowsAffordable(kBeamWidth, count)), count);
}

std::vector<ZoneAdvisor::Proposal> ZoneAdvisor::LikeliestOnTime(int count) {
  const ZoneClock clock(problem_, graph_);
  return Propose(BeamSearch(*decoder_, RowsAffordable(kOnTimeBeamWidth, count), &clock), count);
}

std::vector<ZoneAdvisor::Proposal> ZoneAdvisor::Propose(std::vector<DecodedOrder> beam, int count) {
  std::vector<Proposal> proposals;
  for (DecodedOrder& order : beam) {
    if (Size(proposals) < count)
      proposals.push_back({graph_.ToZones(order.nodes), order.log_likelihood});
    decoded_.push_back(std::move(order));
  }
  return proposals;
}

void ZoneAdvisor::DrawSamples() {
  Random random(kSamplingSeed);
  samples_ = SampleOrders(*decoder_, RowsAffordable(kSampleCount, kFewestSamples), random);
  scorer_.emplace(problem_, SimilarityScorer::Mode::kEstimate);
}

void ZoneAdvisor::Annotate(RouteReport& report, const Deadline& deadline) {
  AddProbabilities(report, deadline);
  if (!scorer_) return;
  const double expected_score = ExpectedScore(report.order, *scorer_);
  report.expected_score = expected_score;
  report.confidence = policy_.manifest().confidence(expected_score);
}

void ZoneAdvisor::AddProbabilities(RouteReport& report, const Deadline& deadline) {
  const NodeOrder nodes = graph_.ToNodes(report.zones);
  auto known = std::ranges::find(decoded_, nodes, &DecodedOrder::nodes);
  if (known == decoded_.end()) {
    if (!CanAffordNeededPass(Size(nodes), deadline)) return;
    known = decoded_.insert(known, ScoreOrder(*decoder_, nodes));
  }
  for (const double step : known->log_probabilities)
    report.zone_probabilities.push_back(std::exp(step));
  report.log_likelihood = known->log_likelihood;
}

double ZoneAdvisor::ExpectedScore(const StopOrder& order, const SimilarityScorer& scorer) const {
  const Zoning& zoning = problem_.zoning();
  std::vector<int> rank(zoning.zones.size());
  double sum = 0;
  int draws = 0;
  for (const SampledOrder& sample : samples_) {
    for (int place = 0; place < Size(sample.nodes); ++place) {
      rank[graph_.nodes[sample.nodes[place]].zone] = place;
    }
    // The route of a driver who took that order, and agreed with us inside each zone.
    StopOrder rival = order;
    std::ranges::stable_sort(std::span(rival).last(problem_.free_stops().size()), {},
                             [&](int stop) { return rank[zoning.zone_of_stop[stop]]; });
    sum += sample.draws * scorer.Score(rival, order);
    draws += sample.draws;
  }
  return sum / draws;
}

}  // namespace zoneroute
