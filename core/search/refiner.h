#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/route_problem.h"
#include "core/search/best_routes.h"
#include "core/search/cycle_patcher.h"
#include "core/search/instance.h"
#include "core/search/route.h"
#include "core/search/workspace.h"
#include "core/search/zone_by_zone.h"
#include "core/search/zone_rule.h"

namespace zoneroute {

// Orders a problem's stops under one zone rule, by iterated local search: kick, descend, and keep
// the result unless it is much worse. It runs in slices, and has a whole route after every one.
// The same number of slices always gives the same route.
class Refiner {
 public:
  static constexpr int kMostStopsSolvedExactly = 8;

  // Remembers the `keep` best distinct routes. `problem` must outlive the refiner, and pass
  // CheckReachability. O(stops^2).
  Refiner(const RouteProblem& problem, const TimeScale& scale, const ZoneRule& rule, int keep = 1);
  Refiner(const Refiner&) = delete;
  Refiner& operator=(const Refiner&) = delete;

  // Searches for a fraction of a millisecond; or, in a second stage, orders one zone.
  void RunSlice();

  bool has_windows() const { return instance_.has_windows(); }
  // Whether slices do nothing: a few stops are solved exactly at once, and a second stage ends.
  bool is_finished() const {
    return second_stage_ ? second_stage_->done()
                         : instance_.stop_count() <= kMostStopsSolvedExactly;
  }
  // Whether it has reached its first local optimum, windows included.
  bool has_descended() const { return is_finished() || kicks_ > 0; }
  bool has_spent_default_effort() const;

  // The route that the search started from.
  const StopOrder& initial_order() const { return initial_order_; }
  // At least one route, the best first.
  std::vector<StopOrder> BestOrders() const;
  // With only the zone steps beyond the least, and so comparable between refiners of one problem.
  Cost best_cost() const {
    return best_.entries().front().cost - Cost{.zone_steps = instance_.least_zone_steps()};
  }

 private:
  // What the running descent started from.
  enum class Start : uint8_t {
    kConstruction,  // With windows ignored, so that those it meets anyway disturb no zone.
    kAfresh,        // Its result is accepted, whatever it costs.
    kKick,
  };

  void AdvanceSecondStage(ZoneByZone& stage);
  void AdvancePatcher(CyclePatcher& patcher);
  void StartFrom(Route route);
  void TurnToWindows();
  void OnLocalOptimum();
  bool Accepts(const Cost& cost);
  void Kick();

  Instance instance_;
  Workspace workspace_;
  Route trial_;
  Route accepted_;
  StopOrder initial_order_;
  BestRoutes best_;
  std::optional<Route> urgent_;          // A start that puts windows first, until it is used.
  std::optional<CyclePatcher> patcher_;  // Until it has offered its route.
  std::optional<ZoneByZone> second_stage_;
  ZoneOrder zone_order_;
  Start start_ = Start::kConstruction;
  int64_t kicks_ = 0;
  Cost record_;  // The best since the last fresh start.
  int64_t kicks_at_record_ = 0;
};

// The best route that a Refiner finds with its default effort.
StopOrder Refine(const RouteProblem& problem, const ZoneRule& rule);

}  // namespace zoneroute
