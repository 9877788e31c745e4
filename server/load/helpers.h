#pragma once

#include <exception>
#include <functional>

#include "core/planner/fleet/errands.h"
#include "server/load/worker_pool.h"

namespace zoneroute {

// Runs a task's errands as `count` tasks of the same pool, so that they take turns with other
// calls. They give up once `is_wanted` is false, or one throws. When the last has ended, it calls
// `done` with what was thrown, if anything. The errands must live until then.
void SendHelpers(WorkerPool& pool, Errands& errands, int count, std::function<bool()> is_wanted,
                 std::function<void(std::exception_ptr)> done);

}  // namespace zoneroute
