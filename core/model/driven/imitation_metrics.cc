#include "core/model/driven/imitation_metrics.h"

#include "core/model/driven/similarity.h"
#include "core/model/evaluation/schedule.h"

namespace zoneroute {

double ImitationMetrics::Add(const DrivenRoute& driven, const StopOrder& planned) {
  const Problem& problem = driven.problem;
  const double score = SimilarityScorer(problem).Score(driven.order, planned);
  ++routes_;
  score_sum_ += score;

  const ZoneOrder theirs = FreeZoneOrderOf(problem, driven.order);
  if (theirs.empty() || theirs.front() == FreeZoneOrderOf(problem, planned).front()) {
    ++first_zone_hits_;
  }
  const absl::StatusOr<Schedule> as_driven = EvaluateSchedule(problem, driven.order);
  const absl::StatusOr<Schedule> as_planned = EvaluateSchedule(problem, planned);
  if (as_driven.ok() && as_planned.ok()) {
    driven_seconds_ += as_driven->travel_seconds;
    planned_seconds_ += as_planned->travel_seconds;
  }
  return score;
}

}  // namespace zoneroute
