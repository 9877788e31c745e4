#pragma once

#include <cstdint>
#include <vector>

#include "core/model/stop.h"
#include "core/search/path/cost.h"

namespace zoneroute {

// Ordered by progress. A search that begins another stage goes back to kImproving.
enum class SearchState : uint8_t {
  kDescending,  // It has yet to reach its first local optimum.
  kImproving,
  kEffortSpent,  // It has had its default effort, and could go on.
  kFinished,     // Further slices do nothing.
};

// A way to order one route's stops. It runs in slices, and has a whole route after every one. The
// same number of slices always gives the same route.
class RouteSearch {
 public:
  virtual ~RouteSearch() = default;

  // Searches for a short while, usually a fraction of a millisecond.
  virtual void RunSlice() = 0;
  virtual SearchState state() const = 0;

  // The route that the search started from.
  virtual StopOrder InitialOrder() const = 0;
  // At least one route, the best first.
  virtual std::vector<StopOrder> BestOrders() const = 0;
  // Those of the best route. They compare between all searches of one instance.
  virtual Cost Faults() const = 0;
};

}  // namespace zoneroute
