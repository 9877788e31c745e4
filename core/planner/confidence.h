#pragma once

#include <optional>

#include "core/model/problem.h"
#include "core/planner/route_report.h"
#include "core/planner/zones/zone_review.h"
#include "core/policy/checkpoint/confidence_curve.h"

namespace zoneroute {

// The probability that a driver's own route would be close to the reported one. Absent without an
// expected score, and for zones unlike those on which `curve` is known to hold. `problem` has the
// reviewed zones.
std::optional<double> ConfidenceIn(const RouteReport& report, const Problem& problem,
                                   const ZoneReview& review, const ConfidenceCurve& curve);

// Of the pairs of free stops, the share that lie in one zone. `problem` must have zones.
double ShareOfPairsInOneZone(const Problem& problem);

}  // namespace zoneroute
