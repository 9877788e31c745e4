#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/deadline.h"
#include "core/model/evaluation/fleet_schedule.h"
#include "core/model/feasibility/servability.h"
#include "core/planner/job.h"
#include "core/policy/team/team_policy.h"
#include "core/search/fleet/fleet_search.h"

namespace zoneroute {

struct TeamOptions {
  const TeamPolicy* policy = nullptr;  // If set, there must be at most kMaxTeamPolicyStops stops.
  int samples = 0;  // Tours to draw beside the greedy one, up to MostTeamSamples.
  bool search = true;
  Deadline deadline;  // If set, the search goes on until then, and no longer.
  // Whether to decode on the policy's device. If that fails, the job says why and uses the CPU.
  bool on_device = false;
  std::function<void(std::string_view cause)> on_device_failure = [](std::string_view) {};
};

struct TeamPlan : JobTimes {
  FleetSchedule schedule;
  std::vector<Obstacle> obstacles;  // By stop.
};

// Plans a fleet in short steps, as RouteJob does a route: the policy builds giant tours, the best
// split of those starts the search, and the evaluator checks the result. Either the policy or the
// search may be left out. Without a deadline, a problem always gives the same plan on the CPU.
//
// The problem and the policy must outlive the job. One thread at a time may use it.
class TeamJob {
 public:
  TeamJob(const Problem& problem, TeamOptions options)
      : problem_(problem), options_(std::move(options)) {}

  // The refusals that need no search.
  static absl::Status Precheck(const Problem& problem);

  // Takes one step. The last one returns the result: FAILED_PRECONDITION, naming them, if no plan
  // was found that serves the required stops.
  std::optional<absl::StatusOr<TeamPlan>> Step();

  // Brings the deadline, if there is one, forward to now.
  void Hurry() { options_.deadline.Expire(); }

 private:
  enum class Stage : uint8_t { kPrepare, kDecode, kSplit, kStartSearch, kSearch, kReport };

  // Each takes one step, and returns the stage of the next.
  absl::StatusOr<Stage> Prepare();
  Stage DecodeOrFallBack();
  Stage Decode();
  Stage SplitNextTour();
  Stage StartSearch();
  Stage Search();

  double WorkLeft() const;
  double MostWorkOnSeeking() const;
  bool PolicyIsOutOfTime();
  absl::StatusOr<TeamPlan> Report();

  const Problem& problem_;
  TeamOptions options_;
  Stage stage_ = Stage::kPrepare;
  std::vector<Servability> servability_;
  std::unique_ptr<Instance> instance_;
  std::unique_ptr<TourDecoder> decoder_;
  std::vector<StopOrder> tours_;  // Still to be split.
  std::unique_ptr<FleetSearch> search_;
  double seconds_kept_for_search_ = 0;
  double budget_ = 0;           // Of the search: seconds with a deadline, and work without.
  double work_on_seeking_ = 0;  // Which does not count against that.
  FleetSolution best_;
  TeamPlan plan_;
};

}  // namespace zoneroute
