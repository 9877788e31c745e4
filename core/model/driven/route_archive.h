#pragma once

#include <string>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "core/model/driven/driven_route.h"

namespace zoneroute {

// Past routes, whatever files hold them. Their matrices are read or made one at a time.
class RouteArchive {
 public:
  using Visitor = absl::FunctionRef<void(DrivenRoute)>;

  virtual ~RouteArchive() = default;

  // How many routes each day has.
  virtual absl::btree_map<absl::CivilDay, int> CountByDay() const = 0;

  // Calls `visit` on each route. Returns what the user should know of how the routes were read, a
  // sentence each.
  virtual absl::StatusOr<std::vector<std::string>> ForEachDrivenRoute(Visitor visit) const = 0;
};

}  // namespace zoneroute
