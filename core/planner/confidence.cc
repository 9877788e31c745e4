#include "core/planner/confidence.h"

namespace zoneroute {
namespace {

// The expected score weighs only the order of the zones. On real routes it predicts the score up to
// this share, which is about five equal zones. Beyond it, the order inside zones decides.
constexpr double kMostPairsInOneZone = 0.2;

}  // namespace

std::optional<double> ConfidenceIn(const RouteReport& report, const Problem& problem,
                                   const ZoneReview& review, const ConfidenceCurve& curve) {
  if (!report.expected_score || review.is_doubtful ||
      ShareOfPairsInOneZone(problem) > kMostPairsInOneZone) {
    return std::nullopt;
  }
  return curve(*report.expected_score);
}

double ShareOfPairsInOneZone(const Problem& problem) {
  const auto pairs_of = [](const StopOrder& stops) { return Size(stops) * (Size(stops) - 1.0); };
  double pairs = 0;
  for (const StopOrder& stops : FreeStopsByZone(problem)) pairs += pairs_of(stops);
  return pairs > 0 ? pairs / pairs_of(problem.free_stops()) : 0;
}

}  // namespace zoneroute
