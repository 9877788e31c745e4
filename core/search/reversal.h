#pragma once

#include <optional>

#include "core/search/workspace.h"

namespace zoneroute {

// The 2-opt move: drives a segment that starts after `node` backwards, and ends it at a neighbour.
// Every arc inside is priced anew, since it may cost more the other way. The contract is that of
// TrySegmentExchange.
std::optional<Cost> TryReversal(Route& route, Node node, Workspace& workspace);

}  // namespace zoneroute
