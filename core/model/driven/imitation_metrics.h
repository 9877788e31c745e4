#pragma once

#include "core/model/driven/driven_route.h"

namespace zoneroute {

// How planned routes compare with drivers' own. The similarity score alone cannot tell a route from
// its reverse, so the first zone and the travel time go with it. A mean over nothing is NaN.
class ImitationMetrics {
 public:
  // Returns this route's similarity score.
  double Add(const DrivenRoute& driven, const StopOrder& planned);

  int route_count() const { return routes_; }
  double mean_score() const { return score_sum_ / routes_; }
  double first_zone_accuracy() const { return first_zone_hits_ / routes_; }
  // Our total over the drivers', on the routes where both exist.
  double travel_ratio() const { return planned_seconds_ / driven_seconds_; }

 private:
  int routes_ = 0;
  double score_sum_ = 0;
  double first_zone_hits_ = 0;
  double planned_seconds_ = 0;
  double driven_seconds_ = 0;
};

}  // namespace zoneroute
