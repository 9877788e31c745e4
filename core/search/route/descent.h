#pragma once

#include <cstdint>

#include "core/search/route/workspace.h"

namespace zoneroute {

// Applies moves that strictly gain around the active nodes, until none is active or the work
// counter reaches `work_limit`. Returns whether none is active; if not, call it again to go on.
bool Descend(Route& route, Workspace& workspace, int64_t work_limit);

}  // namespace zoneroute
