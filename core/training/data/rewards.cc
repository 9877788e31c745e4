#include "core/training/data/rewards.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"

#include "core/model/driven/similarity.h"
#include "core/policy/features/zone_id_scheme.h"
#include "core/search/small_tours.h"
#include "core/thesis/zone_by_zone.h"

namespace zoneroute {
namespace {

constexpr double kMostFieldDistance = 1e9;  // A long run of digits may be any number at all.

double FieldDistance(const std::string& first, const std::string& second, bool leading) {
  if (first == second) return 0;
  const auto is_number = [](const std::string& field, double& value) {
    return absl::ascii_isdigit(field.front()) && absl::SimpleAtod(field, &value);
  };
  if (double one = 0, other = 0; is_number(first, one) && is_number(second, other)) {
    return std::fmin(std::abs(one - other), kMostFieldDistance);
  }
  const auto is_letter = [](const std::string& field) {
    return field.size() == 1 && absl::ascii_isalpha(field.front());
  };
  return !leading && is_letter(first) && is_letter(second) ? std::abs(first[0] - second[0]) : 1;
}

OrderCost CostOfLegs(const ZoneGraph& graph, bool weighted) {
  Grid<double> legs(graph.size(), graph.size());
  double shuffled = 0;
  for (int from = 1; from < graph.size(); ++from) {
    for (int to = 1; to < graph.size(); ++to) {
      if (from == to) continue;
      const double weight = weighted ? IdDistance(graph.nodes[from].id, graph.nodes[to].id) : 1;
      legs(from, to) = weight * graph.mean_seconds(from, to);
      shuffled += legs(from, to) / (graph.size() - 1);
    }
  }
  return [legs = std::move(legs), shuffled](const NodeOrder& order) {
    return shuffled > 0 ? TourLength(legs, order) / shuffled : 0;
  };
}

// A zone's stops do not depend on the zones around it, so they are ordered only once.
class ScoreCost {
 public:
  ScoreCost(DrivenRoute route, ZoneGraph graph, SecondStage stage)
      : route_(std::move(route)), graph_(std::move(graph)), stops_(route_.problem, stage) {
    stops_.Finish();
  }

  double Of(const NodeOrder& order) const {
    return scorer_.Score(route_.order, stops_.RouteThrough(graph_.ToZones(order)));
  }

 private:
  DrivenRoute route_;
  ZoneGraph graph_;
  ZoneByZone stops_;
  SimilarityScorer scorer_{route_.problem};
};

}  // namespace

double IdDistance(std::string_view first, std::string_view second) {
  const std::vector<std::string> own = SplitId(first);
  const std::vector<std::string> other = SplitId(second);
  double distance = std::abs(Size(own) - Size(other));
  for (int field = 0; field < std::min(Size(own), Size(other)); ++field) {
    distance += FieldDistance(own[field], other[field], /*leading=*/field == 0);
  }
  return distance;
}

OrderCost CostUnder(Reward reward, SecondStage stage, DrivenRoute route, const ZoneGraph& graph) {
  if (reward != Reward::kScore) return CostOfLegs(graph, reward == Reward::kWeightedTime);
  return std::bind_front(&ScoreCost::Of,
                         std::make_shared<ScoreCost>(std::move(route), graph, stage));
}

}  // namespace zoneroute
