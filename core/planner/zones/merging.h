#pragma once

#include <optional>

#include "core/model/problem.h"
#include "core/planner/zones/stop_tree.h"

namespace zoneroute {

// Whether the zones name doors rather than areas, as full postcodes do. A policy that has no
// history of them would then order single stops, which the search does far better.
bool AreTooSmall(const Zoning& zoning, const StopTree& tree);

// Whether they are at least smaller and more numerous than such a policy is used to.
bool AreManyAndSmall(const Zoning& zoning, const StopTree& tree);

// The smallest areas that the leading fields of the ids name, such as "LS1" for "LS1 6TP". Absent
// if no number of fields gives at least two zones that are areas, and not too small.
std::optional<Zoning> MergeByPrefix(const Problem& problem, const StopTree& tree);

}  // namespace zoneroute
