#pragma once

#include <optional>

#include "core/search/workspace.h"

namespace zoneroute {

// The 3-opt move that keeps every segment's direction, and so is exact on asymmetric matrices: cut
// three arcs, and swap the two segments between them. Or-opt is the case where one is short.
//
// Where no single exchange gains and time does not matter, it applies the most promising one anyway
// and goes on from the arc that closed it, a few levels deep, as Lin and Kernighan do.
//
// Like every move, it starts by cutting the arc that leaves `node`. It either improves `route`,
// activates the nodes that it touched and returns the gain, or leaves all as it was.
std::optional<Cost> TrySegmentExchange(Route& route, Node node, Workspace& workspace);

}  // namespace zoneroute
