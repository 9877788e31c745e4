#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/deadline.h"
#include "core/model/feasibility/reachability.h"
#include "core/planner/job.h"
#include "core/planner/portfolio.h"
#include "core/planner/route_report.h"
#include "core/planner/zone_advisor.h"
#include "core/planner/zones/zone_review.h"

namespace zoneroute {

inline constexpr int kMaxAlternatives = 10;

enum class Objective : uint8_t { kDriverLike, kShortest };

struct PlanOptions {
  Objective objective = Objective::kDriverLike;
  const ZonePolicy* policy = nullptr;  // If null, zones are kept whole and ordered by travel time.
  Deadline deadline;                   // If set, the search goes on until then, and no longer.
  int alternatives = 0;                // Up to kMaxAlternatives.
  bool compare_with_shortest = false;
};

struct RoutePlan : JobTimes {
  RouteReport route;
  std::vector<RouteReport> alternatives;  // Distinct, the best first.
  ZoneBasis basis = ZoneBasis::kZonesIgnored;
  ZoneReview review;
  // Of the route that the search started from, unless that took a missing road.
  std::optional<double> unrefined_travel_seconds;
  std::optional<double> shortest_travel_seconds;
};

// Plans one route in short steps, so that a scheduler can interleave jobs or drop one: the zones
// are reviewed, the policy proposes orders of them, a refiner searches under each, and the
// evaluator reports the best. Without a deadline, a problem always gives the same plan on the CPU.
//
// The policy must outlive the job. One thread at a time may use it.
class RouteJob {
 public:
  RouteJob(Problem problem, const PlanOptions& options)
      : problem_(std::move(problem)),
        options_(options),
        portfolio_(instance_, 1 + options.alternatives) {}
  RouteJob(const RouteJob&) = delete;
  RouteJob& operator=(const RouteJob&) = delete;

  // The refusals that need no search.
  static absl::Status Precheck(const Problem& problem) { return CheckReachability(problem); }

  // Takes one step. The last one returns the result: FAILED_PRECONDITION if no route was found that
  // avoids every missing road.
  std::optional<absl::StatusOr<RoutePlan>> Step();

  // The policy query that the job is waiting for, or null. A caller may answer it on a GPU before
  // the next step; otherwise the job works it out on the CPU.
  ZoneQuery* query() { return stage_ == Stage::kPropose ? &advisor_->query() : nullptr; }

  const Deadline& deadline() const { return options_.deadline; }
  // Brings the deadline, if there is one, forward to now.
  void Hurry() { options_.deadline.Expire(); }

 private:
  enum class Stage : uint8_t { kBegin, kPropose, kSearch };

  void Begin();
  void Propose();
  void Follow(const std::vector<ZoneAdvisor::Proposal>& proposals);
  // Each returns whether it did anything.
  bool ConsultPolicyAgain();
  bool Search();

  absl::StatusOr<RouteReport> Report(StopOrder order);
  void AddAlternatives(const std::vector<StopOrder>& candidates);
  std::optional<double> ShortestTravelSeconds(const RouteSearch& best, double own) const;
  // Returns whether it did, in favour of the yardstick's route.
  bool SetCostlyZonesAside(const RouteSearch& best);
  absl::StatusOr<RoutePlan> Finish();

  Problem problem_;  // With the reviewed zones, after the first step.
  PlanOptions options_;
  Instance instance_{problem_};  // Zones play no part in it.
  Portfolio portfolio_;
  std::unique_ptr<ZoneAdvisor> advisor_;  // Null unless a policy orders the zones.
  RoutePlan plan_;
  Stage stage_ = Stage::kBegin;
  bool weighed_windows_ = false;
};

// Runs a job to its end.
absl::StatusOr<RoutePlan> PlanRoute(const Problem& problem, const PlanOptions& options);

}  // namespace zoneroute
